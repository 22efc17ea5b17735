"""How a family says what must change in its APIs' cases.

Many published cases are invalid as they stand, and rely on a script beside them to change their
inputs. A family declares those changes in the `repairs` module beside its records.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from aclnn.conformance.case import Reason, Skip
from aclnn.conformance.drafts.draft import Draft
from executor import DType, Format, Spec
from executor.status import PARAM_NULLPTR

Rule = Callable[[Draft], None]


@dataclass
class Rules:
    #: The names of a case's entries, for each way in which files list them.
    listings: list[list[str]] = field(default_factory=list)
    before_outputs: list[Rule] = field(default_factory=list)
    after_outputs: list[Rule] = field(default_factory=list)


_rules: dict[tuple[str, str], Rules] = {}


def on_atk(
    apis: str, *rules: Rule, listed: str | Sequence[str] = (), after: Sequence[Rule] = ()
) -> None:
    """`rules` run before the outputs are inferred, and `after` afterwards.

    `listed` names the entries of a case, where they are not just the inputs in C order. A name
    that is no parameter is dropped, and an input that is not named is null. Like `apis`, it is
    split at spaces.
    """
    for api in apis.split():
        found = _rules.setdefault(("ATK", api), Rules())
        found.listings += [
            each.split() for each in ([listed] if isinstance(listed, str) else listed)
        ]
        found.before_outputs += rules
        found.after_outputs += after


def on_ttk(apis: str, *rules: Rule) -> None:
    """A row lists its outputs, so these rules see them."""
    for api in apis.split():
        _rules.setdefault(("TTK", api), Rules()).after_outputs += rules


def rules_for(file_format: str, spec: type[Spec]) -> Rules:
    """None for a user's API, even if it has the name of one of ours."""
    is_ours = spec.__module__.startswith("aclnn.")
    return _rules.get((file_format, spec.api), Rules()) if is_ours else Rules()


def nulled(*names: str) -> Rule:
    def rule(draft: Draft) -> None:
        for name in names:
            draft.repair(name, None, "is made null")

    return rule


def changed(name: str, value: Callable[[Draft], object], how: str) -> Rule:
    return lambda draft: draft.repair(name, value(draft), how)


def typed(name: str, dtype: DType) -> Rule:
    """For an output whose dtype the inputs leave open."""
    return lambda draft: draft.bind(name, replace(draft.tensor(name), dtype=dtype))


def tagged(formats: Mapping[int, Format]) -> Rule:
    """Gives each tensor the format for its rank."""

    def rule(draft: Draft) -> None:
        for name in draft.parameters:
            if (tensor := draft.optional(name)) and len(tensor.shape) in formats:
                tag = formats[len(tensor.shape)]
                draft.repair(name, replace(tensor, format=tag), f"is tagged {tag}")

    return rule


def uncompared(*names: str) -> Rule:
    return lambda draft: draft.uncompared.update(names)


def refused_if_null(name: str) -> Rule:
    """For files in which a case leaves out a tensor that the API needs."""

    def rule(draft: Draft) -> None:
        if draft.arguments[name] is None:
            draft.status = PARAM_NULLPTR
            draft.repairs.append(f"{name} is null, so {PARAM_NULLPTR} is expected")

    return rule


def skipped(why: str, when: Callable[[Draft], object]) -> Rule:
    def rule(draft: Draft) -> None:
        if when(draft):
            raise Skip(Reason.UNSUPPORTED_MODE, why)

    return rule
