"""Gives a Python function the meanings of compiled code that a scalar class cannot.

`range` must yield runtime scalars; `and` and `or` on runtime scalars evaluate both sides and give
a bit; `with matmul.iterate()` is a loop. The result is an ordinary function with the same file,
lines, globals and closure, so debuggers and tracebacks work on it.
"""

import ast
import builtins
import inspect
import operator
import tokenize
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any

from aclnn.asc.language.core import scalar
from aclnn.asc.language.core.dtype import int1
from aclnn.asc.language.core.scalar import Scalar
from aclnn.asc.machine.diagnostics import here
from aclnn.asc.runtime.rejections import Rejections, is_tile_loop, report


def _logic(operation: Callable[[bool, bool], bool]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        if isinstance(left, Scalar) or isinstance(right, Scalar):
            return Scalar(operation(bool(left), bool(right)), int1)
        return right

    return apply


def _branch(test: Any, rejections: tuple[tuple[int, str], ...]) -> Any:
    if isinstance(test, Scalar):
        for line, what in rejections:
            report(here().file, line, what)
    return test


# Their names are not identifiers, so that no kernel's names can clash with them.
_HELPERS = {
    "<if>": _branch,
    "<And>": _logic(operator.and_),
    "<Or>": _logic(operator.or_),
    "<And goes on>": lambda left: isinstance(left, Scalar) or left,
    "<Or goes on>": lambda left: isinstance(left, Scalar) or not left,
}


def with_kernel_semantics(function: FunctionType) -> tuple[FunctionType, Rejections]:
    """Without source, as at a prompt, Python's own `and` and `or` stay; conditions still hold."""
    code, rejections = function.__code__, Rejections()
    if definition := _definition(code):
        rejections.inspect(definition)
        code = _rewritten(code, definition, rejections)
    scope = function.__globals__
    # A function takes its builtins from its globals when it is made, and keeps them.
    saved = scope.get("__builtins__", builtins)
    scope["__builtins__"] = vars(builtins) | _HELPERS | {"range": scalar.range}
    try:
        return FunctionType(code, scope, function.__name__, None, function.__closure__), rejections
    finally:
        scope["__builtins__"] = saved


class _Rewriter(ast.NodeTransformer):
    def __init__(self, rejections: Rejections) -> None:
        self.rejections = rejections
        self.count = 0

    def visit_With(self, node: ast.With) -> ast.stmt:
        self.generic_visit(node)
        if not is_tile_loop(node):
            return node
        self.count += 1
        count = node.items[0].optional_vars or ast.Name("<count>", ast.Store())
        loop = ast.copy_location(ast.For(count, node.items[0].context_expr, node.body, []), node)
        return ast.fix_missing_locations(loop)

    def visit_If(self, node: ast.If) -> ast.stmt:
        """Only running the condition tells whether the compiler would have known it."""
        self.generic_visit(node)
        if found := self.rejections.if_runtime.get(node):
            self.count += 1
            constant: Any = tuple(found)
            call = ast.Call(ast.Name("<if>", ast.Load()), [node.test, ast.Constant(constant)], [])
            node.test = ast.copy_location(call, node.test)
        return ast.fix_missing_locations(node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        """`a and b` becomes `And(left, b) if goes_on(left := a) else left`."""
        kind = type(node.op).__name__
        result, *others = [self.visit(value) for value in node.values]
        for right in others:
            self.count += 1
            name = f"<left {self.count}>"
            left = ast.Name(name, ast.Load())
            keep = ast.NamedExpr(ast.Name(name, ast.Store()), result)
            goes_on = ast.Call(ast.Name(f"<{kind} goes on>", ast.Load()), [keep], [])
            both = ast.Call(ast.Name(f"<{kind}>", ast.Load()), [left, right], [])
            result = ast.copy_location(ast.IfExp(goes_on, both, left), node)
        return ast.fix_missing_locations(result)  # type: ignore[no-any-return]

    def _leave(self, node: ast.AST) -> ast.AST:
        """Nested scopes, which pyasc rejects, stay plain Python."""
        return node

    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = visit_Lambda = _leave
    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _leave


def _rewritten(code: CodeType, definition: ast.FunctionDef, rejections: Rejections) -> CodeType:
    rewriter = _Rewriter(rejections)
    definition.body = [rewriter.visit(statement) for statement in definition.body]
    if not rewriter.count:
        return code
    # The outer function exists to make the same names free variables.
    module = ast.parse(f"def outer({', '.join(code.co_freevars)}): pass")
    outer = module.body[0]
    assert isinstance(outer, ast.FunctionDef)
    outer.body = [definition]
    if code.co_name not in code.co_freevars:
        outer.body.insert(0, ast.copy_location(ast.Global([code.co_name]), outer))
    compiled = _inner(compile(module, code.co_filename, "exec", dont_inherit=True), "outer")
    rewritten = _inner(compiled, code.co_name)
    return rewritten if rewritten.co_freevars == code.co_freevars else code


def _definition(code: CodeType) -> ast.FunctionDef | None:
    """The function's tree with its true line numbers, if its source is at hand."""
    try:
        lines, first = inspect.getsourcelines(code)
        indented = lines[0][0].isspace()
        tree = ast.parse("if 1:\n" * indented + "".join(lines))
    except (OSError, SyntaxError, tokenize.TokenError):
        return None
    ast.increment_lineno(tree, first - 1 - indented)
    definitions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return next((node for node in definitions if node.name == code.co_name), None)


def _inner(code: CodeType, name: str) -> CodeType:
    return next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
