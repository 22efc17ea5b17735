"""What the two kinds of attention share: layouts, sparse modes, and the chips that have them."""

from collections.abc import Collection
from typing import Annotated, ClassVar

from aclnn.ops.family import Family
from executor import Chip, DType, Tensor, by_chip, checks, invalid, not_implemented, reads, writes
from executor.chips import DTypesByChip
from executor.parameters import Parameter
from executor.status import NOT_IMPLEMENTED
from l0op.attention.heads import Heads

#: The sparse modes. The first two hide what the mask says; the others follow a formula.
DEFAULT_MASK, ALL_MASK, LEFT_UP_CAUSAL, RIGHT_DOWN_CAUSAL, BAND = range(5)
#: The mask that the formulas need, though only its shape is read here.
TRIANGLE = 2048, 2048

_NO_DTYPES = by_chip()
#: An input that gives 561003 unless it is absent.
Unimplemented = Annotated[Tensor | None, reads(_NO_DTYPES)]
Result = Annotated[Tensor, writes(c_type="const aclTensor*")]


class AttentionSpec(Family):
    """A later version declares only its new parameters. Each goes to the end of its own kind."""

    chips: ClassVar[Collection[Chip]] = Chip.A950, Chip.A2
    absent_status = NOT_IMPLEMENTED

    @classmethod
    def _arrange(cls, parameters: list[Parameter]) -> list[Parameter]:
        return super()._arrange(sorted(parameters, key=cls._kind_number))

    @classmethod
    def _kind_number(cls, parameter: Parameter) -> int:
        return 0 if "acl" in parameter.c_type else 2

    def refuse_unimplemented_inputs(self) -> None:
        for parameter in self.parameters():
            if parameter.dtypes is _NO_DTYPES and given(getattr(self, parameter.field)):
                raise not_implemented(f"attention with {parameter.name}")


def on_both_chips(*dtypes: DType) -> DTypesByChip:
    return by_chip(a950=dtypes, a2=dtypes)


def given(tensor: Tensor | None) -> Tensor | None:
    """An optional tensor without elements is absent."""
    return None if tensor is None or tensor.is_empty else tensor


def heads_of(tensor: Tensor, layout: str, heads: int) -> Heads:
    if tensor.rank != len(layout):
        raise invalid(f"{tensor.name} has shape {list(tensor.shape)}; expected the axes {layout}")
    found = Heads.of(tensor, layout, heads)
    if found.heads != heads or ("H" in layout and tensor.shape[-1] % heads):
        raise invalid(
            f"{tensor.name} has shape {list(tensor.shape)}, which as {layout} is not {heads} heads"
        )
    return found


def require_matching(query: Heads, key: Heads, value: Heads, key_layout: str, largest: int) -> None:
    if query.heads % key.heads:
        raise invalid(f"query has {query.heads} heads; expected a multiple of key's {key.heads}")
    for each in query, value:
        if not 0 < each.size <= largest:
            raise invalid(f"{each.tensor.name} has heads of {each.size}; expected 1 to {largest}")
    if key.size != query.size:
        raise invalid(f"key has heads of {key.size}; expected {query.size}, as query")
    checks.require_shape(value.tensor, key.shape_with(key_layout, value.size), "to match key")


def require_same_batches(key: Heads, query: Heads) -> None:
    if key.batches != query.batches:
        raise invalid(f"key has {key.batches} batches; expected {query.batches}, as query")


def check_sparse_mode(mode: int) -> None:
    if mode < 0:
        raise invalid(f"sparseMode is {mode}; expected 0 or more")
    if mode > BAND:
        raise not_implemented(f"sparseMode {mode}")


def band(mode: int, queries: int, keys: int, before: int, after: int) -> tuple[int, int]:
    """The least and the greatest j - i at which query i sees key j."""
    offset = keys - queries
    lowest = offset - before if mode == BAND else -queries
    highest = {LEFT_UP_CAUSAL: 0, RIGHT_DOWN_CAUSAL: offset, BAND: offset + after}.get(mode, keys)
    return min(max(lowest, -queries), keys), min(max(highest, -queries), keys)
