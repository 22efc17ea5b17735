"""aclnnIndexCopy, aclnnIndexAdd and aclnnIndexFillTensor, which change whole slices along dim."""

from typing import Annotated

from aclnn.ops.axes import axis_of, extent_of
from aclnn.ops.dtypes import BASIC, INDICES
from aclnn.ops.family import SELF_REF, listed
from aclnn.ops.indexing.base import INDEX_DTYPES, Update, replaced, require_ranks
from aclnn.ops.refusals import require_same_format
from executor import (
    FLOATS,
    Chip,
    DType,
    Int64,
    IntArray,
    OpExecutor,
    Scalar,
    Tensor,
    checks,
    invalid,
    reads,
)
from executor.dtypes import COMPLEXES, HALVES
from l0op.elementwise.engine import compute
from l0op.elementwise.fill import fill
from l0op.indexing.gather import index_tensor
from l0op.indexing.scatter import Combine, scatter
from l0op.indexing.selection import slices_at
from l0op.views import as_stored, as_vector


class FromSource(Update):
    dim: Int64
    index: Annotated[Tensor, reads(INDEX_DTYPES)]
    source: Annotated[Tensor, reads()]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        x, index, source = self.x, self.index, self.source
        checks.require_dtype(index, INDICES)
        checks.require_same_dtype(source, x)
        checks.require_rank(index, 0, 1)
        require_ranks(source)
        shape = replaced(x.shape, axis_of(self.dim, x), (index.count,))
        if source.shape or shape != (1,):
            checks.require_shape(source, shape, f"which is {x.name}'s with index's length at dim")

    def put(self, op_type: str, source: Tensor, combine: Combine, executor: OpExecutor) -> None:
        index = as_vector(as_stored(self.index, executor), executor)
        selection = slices_at(self.x.shape or (1,), {axis_of(self.dim, self.x): index}, False)
        scatter(op_type, self.copy_self(executor), selection, source, combine, executor)


class IndexCopy(FromSource):
    """self, with the slices of source at the places along dim that index lists."""

    api = "aclnnIndexCopy"
    inplace = SELF_REF
    accepts = listed(*BASIC, *COMPLEXES, a950=[DType.UINT32, DType.UINT64])
    spelled = {"x": SELF_REF, "out": "aclTensor* outRef"}

    def check(self, chip: Chip) -> None:
        super().check(chip)
        require_same_format(self.out, self.x)

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty and not self.index.is_empty:
            is_put = executor.chip is Chip.A950 and axis_of(self.dim, self.x)
            op_type = "IndexPutV2" if is_put else "ScatterUpdate"
            self.put(op_type, as_stored(self.source, executor), Combine.ASSIGN, executor)


class IndexAdd(FromSource):
    """self, plus alpha times the slices of source at the places along dim that index lists."""

    api = "aclnnIndexAdd"
    accepts = listed(*BASIC)
    spelled = {"dim": "const int64_t dim"}

    alpha: Scalar

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty or self.source.is_empty:
            return
        source, dtype = as_stored(self.source, executor), self.x.dtype
        stays_wide = executor.chip is Chip.A2 and (
            dtype is DType.BF16 or (dtype is DType.FLOAT16 and axis_of(self.dim, self.x) == 0)
        )
        alpha = self.alpha.to(DType.FLOAT if stays_wide else dtype)
        if alpha.value != 1:
            product = DType.FLOAT if dtype in HALVES else dtype
            source = compute("Muls", "mul", [source, alpha], executor, result=product)
        self.put("InplaceIndexAdd", source, Combine.ADD, executor)


class IndexFillTensor(Update):
    """self, with value all over the slices along dim that index lists."""

    api = "aclnnIndexFillTensor"
    inplace = SELF_REF
    accepts = {**listed(*FLOATS, *INDICES, DType.BOOL), Chip.A950: BASIC}

    dim: Int64
    index: IntArray
    value: Scalar

    def check(self, chip: Chip) -> None:
        x = self.x
        if self.value.dtype.is_complex:
            raise invalid(f"value is {self.value.dtype}; expected a real number")
        if x.is_empty:
            super(Update, self).check(chip)
            return
        super().check(chip)
        axis = axis_of(self.dim, x)
        extent = extent_of(x, axis)
        for index in self.index:
            if not -extent <= index < extent:
                raise invalid(
                    f"index holds {index}, but axis {axis} has extent {extent}; "
                    f"expected {-extent} to {extent - 1}"
                )

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        out, is_950 = self.copy_self(executor), executor.chip is Chip.A950
        if self.index:
            value = (self.value if is_950 else self.value.to(DType.FLOAT)).to(out.dtype)
            indices = {axis_of(self.dim, out): index_tensor(self.index, executor)}
            selection = slices_at(out.shape or (1,), indices, wraps=True)
            op_type = "IndexFill" if is_950 else "IndexFillD"
            scatter(op_type, out, selection, fill((), value, executor), Combine.ASSIGN, executor)
