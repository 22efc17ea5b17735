"""aclnnFlashAttentionScore and V4, which serve PyTorch's scaled_dot_product_attention."""

from typing import Annotated

from aclnn.ops.attention import base
from aclnn.ops.attention.base import AttentionSpec, Result, Unimplemented, given, on_both_chips
from aclnn.ops.refusals import refusing_with, require_one_of_shapes
from executor import (
    FLOATS,
    AclnnError,
    Chip,
    Double,
    DType,
    Int64,
    IntArray,
    OpExecutor,
    Output,
    Tensor,
    Text,
    attribute,
    checks,
    invalid,
    not_implemented,
    reads,
    writes,
)
from executor.parameters import Parameter
from executor.status import PARAM_NULLPTR
from l0op import view_copy
from l0op.attention.attention import LARGEST_HEAD, REPEATS, Attention, Batch, flash_attention_score
from l0op.attention.heads import Heads

_LAYOUTS = "BSH", "SBH", "BSND", "BNSD"
_MASKS = DType.BOOL, DType.UINT8
_ADD_THEN_SCALE = 1
_COMPRESSED_SHIFT_ROWS = 1024

_Statistic = Annotated[Tensor, writes(on_both_chips(DType.FLOAT), c_type="const aclTensor*")]


class FlashAttentionScore(AttentionSpec):
    """attentionOutOut = softmax((query * key^T + realShift) * scaleValue, masked) * value."""

    api = "aclnnFlashAttentionScore"
    header = "aclnn_flash_attention_score.h"
    accepts = on_both_chips(*FLOATS)

    query: Annotated[Tensor, reads()]
    key: Annotated[Tensor, reads()]
    value: Annotated[Tensor, reads()]
    real_shift_optional: Annotated[Tensor | None, reads()]
    drop_mask_optional: Unimplemented
    padding_mask_optional: Annotated[Tensor | None, reads()]
    atten_mask_optional: Annotated[Tensor | None, reads(on_both_chips(*_MASKS))]
    prefix_optional: IntArray | None
    scale_value: Double
    keep_prob: Double
    pre_tokens: Int64
    next_tokens: Int64
    head_num: Int64
    input_layout: Annotated[Text, attribute("char*")]
    inner_precise: Int64
    sparse_mode: Int64
    softmax_max_out: _Statistic
    softmax_sum_out: _Statistic
    softmax_out_out: Annotated[Tensor | None, writes(c_type="const aclTensor*")]
    attention_out_out: Result

    @classmethod
    def _kind_number(cls, parameter: Parameter) -> int:
        return 1 if "Array" in parameter.c_type else super()._kind_number(parameter)

    @property
    def shift_scale(self) -> float:
        return self.scale_value

    @property
    def results(self) -> tuple[Tensor, Tensor, Tensor]:
        return self.attention_out_out, self.softmax_max_out, self.softmax_sum_out

    @property
    def layout(self) -> str:
        if self.input_layout is None:
            raise AclnnError(PARAM_NULLPTR, "inputLayout is null; expected a string")
        if (layout := self.input_layout.upper()) == "TND":
            raise not_implemented("the layout TND in FlashAttentionScore")
        checks.require_listed("inputLayout", layout, _LAYOUTS)
        return layout

    def _operands(self) -> tuple[Heads, Heads, Heads]:
        layout = self.layout
        if self.head_num <= 0:
            raise invalid(f"headNum is {self.head_num}; expected 1 or more")
        for tensor in self.query, self.key, self.value:
            checks.require_rank(tensor, len(layout), len(layout))
        query = Heads.of(self.query, layout, self.head_num)
        # The number of key heads is not an argument.
        key_heads = max(self.key.shape[-1] // max(query.size, 1), 1)
        return query, Heads.of(self.key, layout, key_heads), Heads.of(self.value, layout, key_heads)

    def check(self, chip: Chip) -> None:
        if all(result.is_empty for result in self.results):
            return
        for tensor in self.key, self.value, given(self.real_shift_optional):
            checks.require_same_dtype(tensor, self.query)
        query, key, value = self._operands()
        if not value.size <= key.size == query.size <= LARGEST_HEAD:
            raise invalid(
                f"the heads of query, key and value have sizes {query.size}, {key.size} and "
                f"{value.size}; expected key's to equal query's, value's to be no larger, and "
                f"none above {LARGEST_HEAD}"
            )
        self._refuse_unimplemented(query)
        with refusing_with(PARAM_NULLPTR):
            self._check_late(chip, query, key, value)

    def _refuse_unimplemented(self, query: Heads) -> None:
        self.refuse_unimplemented_inputs()
        if 0 < self.keep_prob < 1:
            raise not_implemented("dropout, which a keepProb below 1 asks for")
        shift = self.real_shift_optional
        if shift and shift.shape[2:3] == (_COMPRESSED_SHIFT_ROWS,) < (query.length,):
            raise not_implemented(f"a realShift compressed to {_COMPRESSED_SHIFT_ROWS} rows")

    def _check_late(self, chip: Chip, query: Heads, key: Heads, value: Heads) -> None:
        checks.require_dtype(self.query, FLOATS)
        if not 0 < self.keep_prob <= 1:
            raise invalid(f"keepProb is {self.keep_prob}; expected more than 0, and at most 1")
        base.heads_of(self.query, self.layout, self.head_num)
        for tensor in self.key, self.value:
            base.heads_of(tensor, self.layout, max(key.heads, 1))
        base.require_matching(query, key, value, self.layout, LARGEST_HEAD)
        base.require_same_batches(key, query)
        b, n, rows, keys = query.batches, query.heads, query.length, key.length
        shifts = [(first, n, third, keys) for first in (b, 1) for third in (rows, 1)]
        require_one_of_shapes(given(self.real_shift_optional), shifts)
        if mask := given(self.atten_mask_optional):
            checks.require_dtype(mask, _MASKS)
            base.check_sparse_mode(self.sparse_mode)
            full = [(*leading, rows, keys) for leading in ((), (1, 1), (b, 1), (b, n))]
            require_one_of_shapes(
                mask, full if self.sparse_mode <= base.ALL_MASK else [base.TRIANGLE]
            )
        largest, total, _, result = self.infer_outputs(chip)
        for out, expected in zip(self.results, (result, largest, total), strict=True):
            checks.require_dtype(out, [expected.dtype])
            checks.require_shape(out, expected.shape, "for these query and value")

    def infer_outputs(self, chip: Chip) -> tuple[Output, Output, None, Output]:
        query, _, value = self._operands()
        statistic = Output(DType.FLOAT, query.shape_with("BNSD", REPEATS))
        result = Output(self.query.dtype, query.shape_with(self.layout, value.size))
        return statistic, statistic, None, result

    def plan(self, executor: OpExecutor) -> None:
        if all(result.is_empty for result in self.results):
            return
        query, key, value = self._operands()
        shift, mask = given(self.real_shift_optional), given(self.atten_mask_optional)
        mode = self.sparse_mode if mask else base.DEFAULT_MASK
        band = base.band(mode, query.length, key.length, self.pre_tokens, self.next_tokens)
        attention = Attention(
            query,
            key,
            value,
            [Batch(0, query.length, query.length, 0, key.length, *band)],
            self.layout,
            self.scale_value,
            zeroes_hidden_rows=self.inner_precise == 2,
            shift=(shift, "BNSD") if shift else None,
            mask=(mask, "BNSD"[-mask.rank :]) if mask and mode <= base.ALL_MASK else None,
            shift_scale=self.shift_scale,
        )
        for result, out in zip(
            flash_attention_score(attention, executor), self.results, strict=True
        ):
            view_copy(result, out, executor)


class FlashAttentionScoreV4(FlashAttentionScore):
    """aclnnFlashAttentionScore, which with pseType 0 adds realShift after scaling."""

    api = "aclnnFlashAttentionScoreV4"

    query_rope_optional: Unimplemented
    key_rope_optional: Unimplemented
    d_scale_q_optional: Unimplemented
    d_scale_k_optional: Unimplemented
    d_scale_v_optional: Unimplemented
    sink_optional: Unimplemented
    actual_seq_q_len_optional: IntArray | None
    actual_seq_kv_len_optional: IntArray | None
    q_start_idx_optional: IntArray | None
    kv_start_idx_optional: IntArray | None
    out_dtype: Int64
    pse_type: Int64
    softmax_out_layout: Annotated[Text, attribute("char*")]
    seed: Int64
    offset: Int64

    @property
    def shift_scale(self) -> float:
        return self.scale_value if self.pse_type == _ADD_THEN_SCALE else 1.0

    def check(self, chip: Chip) -> None:
        # Their realShift holds FLOAT slopes, whatever query is.
        if self.pse_type in (2, 3):
            raise not_implemented(f"pseType {self.pse_type}")
        super().check(chip)

    def _check_late(self, chip: Chip, query: Heads, key: Heads, value: Heads) -> None:
        checks.require_listed("pseType", self.pse_type, range(4))
        super()._check_late(chip, query, key, value)
