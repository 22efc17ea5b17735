"""The refusals that elementwise APIs choose among, by listing them in `rules`."""

from aclnn.ops.dtypes import BOOL
from aclnn.ops.elementwise.base import Elementwise, Rule
from aclnn.ops.refusals import require_castable, require_same_format
from executor import Chip, Scalar, checks, invalid
from executor.chips import DTypesByChip


def on_950(rule: Rule) -> Rule:
    return lambda spec, chip: rule(spec, chip) if chip is Chip.A950 else None


def on_older_chips(rule: Rule) -> Rule:
    return lambda spec, chip: None if chip is Chip.A950 else rule(spec, chip)


def unless_empty(rule: Rule) -> Rule:
    """For a check that the chip makes only after its exit for empty tensors."""
    return lambda spec, chip: None if spec.is_empty() else rule(spec, chip)


def exact_out(spec: Elementwise, chip: Chip) -> None:
    dtype = spec.result_type(chip)
    if spec.out.dtype is not dtype:
        x = spec.tensors()[0]
        raise invalid(
            f"{spec.out.name} is {spec.out.dtype}; expected {dtype}, since {x.name} is {x.dtype}"
        )


def castable_from_tensors(spec: Elementwise, chip: Chip) -> None:
    """Laxer than `castable`: a scalar, or a division of integers, does not count."""
    require_castable(Elementwise.result_type(spec, chip), spec.out)


def computed_among(dtypes: DTypesByChip) -> Rule:
    def rule(spec: Elementwise, chip: Chip) -> None:
        dtype = spec.compute_type(chip)
        if dtype not in dtypes[chip]:
            found = " and ".join(f"{spec.name_of(x)} ({x.dtype})" for x in spec.operands())
            raise invalid(
                f"{found} promote to {dtype}; expected {checks.one_of(dtypes[chip])}, "
                "so cast one of them"
            )

    return rule


def accepted_scalars(spec: Elementwise, chip: Chip) -> None:
    for x in spec.operands():
        if isinstance(x, Scalar) and x.dtype not in spec.accepts[chip]:
            checks.require_listed(spec.name_of(x), x.dtype, spec.accepts[chip])


def not_all_bool(spec: Elementwise, chip: Chip) -> None:
    if all(x.dtype is BOOL for x in spec.operands()):
        names = " and ".join(map(spec.name_of, spec.operands()))
        raise invalid(f"{names} are both BOOL; cast one of them to a number")


def plain_formats(spec: Elementwise, chip: Chip) -> None:
    for x in (*spec.tensors(), spec.out):
        checks.require_plain_format(x)


def one_format(spec: Elementwise, chip: Chip) -> None:
    require_same_format(spec.out, spec.tensors()[0])
