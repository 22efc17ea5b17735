"""Finds the Python that runs here, and that pyasc would refuse to compile."""

import ast
import builtins
import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from types import FunctionType

from aclnn.asc.machine.diagnostics import Site, warn

_SYNTAX: dict[type[ast.AST], str] = {
    ast.Break: "`break`",
    ast.Continue: "`continue`",
    ast.Try: "`try`",
    ast.Lambda: "a lambda",
    ast.FunctionDef: "a nested function",
    ast.ClassDef: "a nested class",
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), "a comprehension"),
}
_KNOWN_BUILTINS = "dict float int isinstance issubclass len list range repr str tuple type"
_DEBUGGING = "breakpoint print"
_UNKNOWN_BUILTINS = vars(builtins).keys() - {*_KNOWN_BUILTINS.split(), *_DEBUGGING.split()}
_ANNOTATIONS = (
    "an annotation that is a string. Remove the quotes, or `from __future__ import annotations`"
)

#: For each bound name, the branches and loops that it was first bound in, and that have ended.
_Scope = dict[str, tuple[ast.stmt, ...]]


def report(file: str, line: int, what: str) -> None:
    warn(what, f"this runs here, but pyasc cannot compile {what}", Site("", file, line))


def is_tile_loop(node: ast.With) -> bool:
    return len(node.items) == 1 and _called(node.items[0].context_expr) == "iterate"


class Rejections:
    """Each is a line and what is on it."""

    def __init__(self) -> None:
        #: What is rejected if the condition is a runtime value.
        self.if_runtime: dict[ast.If, list[tuple[int, str]]] = defaultdict(list)
        self._always: list[tuple[int, str]] = []
        self._builtins: list[ast.Name] = []

    def inspect(self, definition: ast.FunctionDef) -> None:
        parameters = (node for node in ast.walk(definition.args) if isinstance(node, ast.arg))
        self._block(definition.body, {parameter.arg: () for parameter in parameters}, ())

    def certain(self, function: FunctionType) -> list[tuple[int, str]]:
        """Asked at the first call, when the module has defined all its names."""
        code = function.__code__
        own = {*function.__globals__, *code.co_freevars}
        found = [(n.lineno, f"the builtin `{n.id}`") for n in self._builtins if n.id not in own]
        hints = inspect.get_annotations(function)
        if any(isinstance(hint, str) for name, hint in hints.items() if name != "return"):
            found.append((code.co_firstlineno, _ANNOTATIONS))
        return sorted(self._always + found)

    def _block(self, body: Sequence[ast.stmt], scope: _Scope, within: tuple[ast.stmt, ...]) -> None:
        for node in body:
            if isinstance(node, ast.If | ast.For | ast.While | ast.With):
                self._compound(node, scope, within)
                continue
            if isinstance(node, ast.Return):
                self._reject(within, node.lineno, "`return` inside a runtime branch or loop")
            self._simple([node], scope)

    def _compound(
        self,
        node: ast.If | ast.For | ast.While | ast.With,
        scope: _Scope,
        within: tuple[ast.stmt, ...],
    ) -> None:
        heading: Sequence[ast.AST]
        if isinstance(node, ast.For):
            heading, is_unrolled = [node.iter, node.target], _called(node.iter) == "static_range"
            if not is_unrolled and _called(node.iter) != "range":
                self._always.append((node.lineno, "`for` over anything but a range"))
        elif isinstance(node, ast.With):
            heading, is_unrolled = node.items, not is_tile_loop(node)
        else:
            heading, is_unrolled = [node.test], False
        owner, entered = () if is_unrolled else (node,), dict(scope)
        known = set(scope)
        self._simple(heading, entered)
        for arm in node.body, getattr(node, "orelse", []):
            inner = dict(entered)
            self._block(arm, inner, within + owner)
            for name, owners in inner.items():
                if is_unrolled or name not in known:
                    scope[name] = owners + owner
                elif isinstance(node, ast.If) and not owners:
                    scope[name] = ()  # The condition may be a constant; in doubt, stay silent.

    def _simple(self, roots: Sequence[ast.AST], scope: _Scope) -> None:
        nodes = [node for root in roots for node in _walk(root)]
        for node in nodes:
            if what := _rejected_syntax(node):
                self._always.append((getattr(node, "lineno", 0), what))
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                self._read(node.target, scope)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                self._read(node, scope)
        for node in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                scope[node.id] = ()

    def _read(self, name: ast.Name, scope: _Scope) -> None:
        if name.id in scope:
            what = f"this use of `{name.id}`, which was first bound inside a runtime branch or loop"
            self._reject(scope[name.id], name.lineno, what)
        elif name.id in _UNKNOWN_BUILTINS:
            self._builtins.append(name)

    def _reject(self, owners: Sequence[ast.stmt], line: int, what: str) -> None:
        for owner in owners:
            found = self.if_runtime[owner] if isinstance(owner, ast.If) else self._always
            found.append((line, what))


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """Stays out of what is rejected as a whole, and of annotations, which nobody evaluates."""
    yield node
    if type(node) not in _SYNTAX:
        for child in ast.iter_child_nodes(node):
            if child is not getattr(node, "annotation", None):
                yield from _walk(child)


def _rejected_syntax(node: ast.AST) -> str | None:
    if isinstance(node, ast.Compare) and len(node.ops) > 1:
        return "a chain of comparisons"
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        return "`in`"
    if isinstance(node, ast.BoolOp) and len(node.values) > 2:
        return "`and` or `or` of more than two operands. Put each pair in parentheses"
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Attribute):
        return "an augmented assignment to a field. Write `obj.field = obj.field + x`"
    return _SYNTAX.get(type(node))


def _called(node: ast.expr) -> str | None:
    """The last name of the function that an expression calls."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", None) or getattr(function, "id", None)
