"""aclnnFusedInferAttentionScoreV2 to V5: attention over a cache of keys and values."""

from collections.abc import Collection
from typing import Annotated, ClassVar

from aclnn.ops.attention import base, lengths, masks
from aclnn.ops.attention.base import AttentionSpec, Result, Unimplemented, given, on_both_chips
from aclnn.ops.refusals import refusing_with
from executor import (
    AclnnError,
    Bool,
    Chip,
    Double,
    DType,
    Int64,
    IntArray,
    OpExecutor,
    Output,
    Tensor,
    TensorList,
    Text,
    attribute,
    checks,
    invalid,
    not_implemented,
    reads,
    writes,
)
from executor.dtypes import HALVES
from executor.status import PARAM_NULLPTR, RUNTIME_ERROR, TILING_ERROR
from l0op import view_copy
from l0op.attention.attention import Attention, Batch, fused_infer_attention_score
from l0op.attention.heads import Heads

_MASKS = DType.BOOL, DType.INT8, DType.UINT8
_LAYOUTS = "BSH", "BSND", "BNSD", "TND", "BNSD_BSND"
_OTHER_LAYOUTS = "SH NSD NTD BSH_BNSD BSND_BNSD BSH_NBSD BSND_NBSD BNSD_NBSD TND_NTD NTD_TND"
_LARGEST_HEAD, _LARGEST_PAGE, _MOST_BATCHES = 512, 512, 65536
_MOST_HEADS_ON_A2, _LARGEST_GROUP_ON_A2 = 256, 64


class FusedInferAttentionScoreV2(AttentionSpec):
    """attentionOut = softmax(query * key^T * scaleValue + pseShift, masked) * value."""

    api = "aclnnFusedInferAttentionScoreV2"
    chips: ClassVar[Collection[Chip]] = (Chip.A2,)
    accepts = on_both_chips(*HALVES)

    query: Annotated[Tensor, reads()]
    key: Annotated[TensorList, reads()]
    value: Annotated[TensorList, reads()]
    pse_shift_optional: Annotated[Tensor | None, reads()]
    atten_mask_optional: Annotated[Tensor | None, reads(on_both_chips(*_MASKS))]
    actual_seq_lengths_optional: IntArray | None
    actual_seq_lengths_kv_optional: IntArray | None
    deq_scale1_optional: Unimplemented
    quant_scale1_optional: Unimplemented
    deq_scale2_optional: Unimplemented
    quant_scale2_optional: Unimplemented
    quant_offset2_optional: Unimplemented
    antiquant_scale_optional: Unimplemented
    antiquant_offset_optional: Unimplemented
    block_table_optional: Annotated[Tensor | None, reads(on_both_chips(DType.INT32))]
    query_padding_size_optional: Unimplemented
    kv_padding_size_optional: Unimplemented
    key_antiquant_scale_optional: Unimplemented
    key_antiquant_offset_optional: Unimplemented
    value_antiquant_scale_optional: Unimplemented
    value_antiquant_offset_optional: Unimplemented
    key_shared_prefix_optional: Unimplemented
    value_shared_prefix_optional: Unimplemented
    actual_shared_prefix_len_optional: IntArray | None
    num_heads: Int64
    scale_value: Double
    pre_tokens: Int64
    next_tokens: Int64
    input_layout: Annotated[Text, attribute("char*")]
    num_key_value_heads: Int64
    sparse_mode: Int64
    inner_precise: Int64
    block_size: Int64
    antiquant_mode: Int64
    softmax_lse_flag: Bool
    key_antiquant_mode: Int64
    value_antiquant_mode: Int64
    attention_out: Result
    softmax_lse: Annotated[
        Tensor | None, writes(on_both_chips(DType.FLOAT), c_type="const aclTensor*")
    ]

    @classmethod
    def before_null_checks(cls, chip: Chip) -> None:
        if chip is Chip.A950 and chip not in cls.chips:
            raise AclnnError(
                RUNTIME_ERROR, f"the {chip} has only aclnnFusedInferAttentionScoreV5; call that"
            )

    def check(self, chip: Chip) -> None:
        if self.softmax_lse_flag and not self.softmax_lse:
            raise AclnnError(PARAM_NULLPTR, "softmaxLse is null, but softmaxLseFlag asks for it")
        self.refuse_unimplemented_inputs()
        tensors = self.query, *self.key, *self.value, self.attention_out
        if narrow := next((each for each in tensors if each.dtype.bits <= 8), None):
            raise not_implemented(f"attention with {narrow.dtype} in {narrow.name}")
        checks.require_dtype(self.query, HALVES)
        for tensor in *tensors, given(self.pse_shift_optional):
            checks.require_same_dtype(tensor, self.query)
        checks.require_dtype(given(self.atten_mask_optional), _MASKS)
        checks.require_dtype(given(self.block_table_optional), [DType.INT32])
        checks.require_dtype(self._log_sum, [DType.FLOAT])
        if not self.attention_out.is_empty:
            with refusing_with(TILING_ERROR):
                self._check_shapes(chip)

    def _check_shapes(self, chip: Chip) -> None:
        attention = self._attention()
        heads, group = self.num_heads, self.num_heads // attention.key.heads
        if chip is Chip.A2 and (heads > _MOST_HEADS_ON_A2 or group > _LARGEST_GROUP_ON_A2):
            raise invalid(
                f"numHeads is {heads}, in groups of {group}; the {chip} takes at most "
                f"{_MOST_HEADS_ON_A2}, in groups of {_LARGEST_GROUP_ON_A2}"
            )
        checks.require_listed("innerPrecise", self.inner_precise, range(4))
        result, log_sum = self.infer_outputs(chip)
        checks.require_shape(self.attention_out, result.shape, "for these query and value")
        if log_sum:
            checks.require_shape(self.softmax_lse, log_sum.shape, "one for each query and head")

    def infer_outputs(self, chip: Chip) -> tuple[Output, Output | None]:
        with refusing_with(TILING_ERROR):
            query, _, value = self._operands()
        result = Output(self.query.dtype, query.shape_with(self._layouts[-1], value.size))
        layout = self._log_sum_layout
        return result, Output(DType.FLOAT, query.shape_with(layout, 1)) if layout else None

    def plan(self, executor: OpExecutor) -> None:
        if self.attention_out.is_empty:
            return
        results = fused_infer_attention_score(self._attention(), self._log_sum_layout, executor)
        outputs = filter(None, (self.attention_out, self._log_sum))
        for result, out in zip(results, outputs, strict=True):
            view_copy(result, out, executor)

    @property
    def _layouts(self) -> list[str]:
        """That of query, and that of the result if it has another."""
        layout = "BSH" if self.input_layout is None else self.input_layout
        if layout in _OTHER_LAYOUTS.split():
            raise not_implemented(f"the layout {layout}")
        checks.require_listed("inputLayout", layout, _LAYOUTS)
        return layout.split("_")

    @property
    def _is_tnd(self) -> bool:
        return self.input_layout == "TND"

    @property
    def _log_sum(self) -> Tensor | None:
        return self.softmax_lse if self.softmax_lse_flag else None

    @property
    def _log_sum_layout(self) -> str | None:
        return ("TND" if self._is_tnd else "BNSD") if self.softmax_lse_flag else None

    def _operands(self) -> tuple[Heads, Heads, Heads]:
        heads, key_heads = self.num_heads, self.num_key_value_heads or self.num_heads
        if heads <= 0 or key_heads <= 0:
            raise invalid(
                f"numHeads is {heads} and numKeyValueHeads {self.num_key_value_heads}; expected "
                "1 or more, or for the latter 0, which means as many"
            )
        if not self.key or len(self.key) != len(self.value):
            counts = f"{len(self.key)} and {len(self.value)}"
            raise invalid(f"key and value hold {counts} tensors; expected one each")
        if len(self.key) > 1:
            raise not_implemented("a key and a value tensor for each batch")
        layout = cache_layout = self._layouts[0]
        if given(self.block_table_optional):
            if self.key[0].rank == 5:
                raise not_implemented("a paged cache in FRACTAL_NZ blocks")
            by_head = self.key[0].rank == 4 and layout in ("BNSD", "TND")
            cache_layout = "BNSD" if by_head else "BSH"
        query = base.heads_of(self.query, layout, heads)
        key, value = (base.heads_of(x[0], cache_layout, key_heads) for x in (self.key, self.value))
        if not query.tensor.is_empty:
            base.require_matching(query, key, value, cache_layout, _LARGEST_HEAD)
        return query, key, value

    def _attention(self) -> Attention:
        query, key, value = self._operands()
        if query.batches > _MOST_BATCHES:
            raise invalid(f"query has {query.batches} batches; expected at most {_MOST_BATCHES}")
        # One query outside TND is decoding, which ignores the sparse mode and the query lengths.
        decodes = query.length == 1 and not self._is_tnd
        mode = base.DEFAULT_MASK if decodes else self.sparse_mode
        base.check_sparse_mode(mode)
        name, given_lengths = "actualSeqLengths", self.actual_seq_lengths_optional
        if self._is_tnd:
            queries = lengths.end_to_end(name, given_lengths, query.length)
            ends = [*(each.stop for each in queries[:-1]), query.length]
        else:
            given_lengths = None if decodes else given_lengths
            queries = lengths.for_each_batch(name, given_lengths, query.batches, query.length)
            ends = [query.length] * query.batches
        keys = self._keys(query, key, len(queries))
        batches = []
        for own, end, seen in zip(queries, ends, keys, strict=True):
            band = base.band(mode, len(own), len(seen), self.pre_tokens, self.next_tokens)
            batches.append(
                Batch(own.start, end - own.start, len(own), seen.start, len(seen), *band)
            )
        table = given(self.block_table_optional)
        shift = given(self.pse_shift_optional)
        if shift and self._is_tnd:
            raise invalid("pseShiftOptional is given, but the layout TND takes none")
        corner = masks.Corner(
            len(batches),
            max(map(len, queries), default=0) if self._is_tnd else query.length,
            max(map(len, keys), default=0) if self._is_tnd or table else key.length,
        )
        return Attention(
            query,
            key,
            value,
            batches,
            self._layouts[-1],
            self.scale_value,
            zeroes_hidden_rows=self.inner_precise >= 2,
            shift=masks.checked_shift(shift, self.num_heads, corner),
            mask=masks.checked_mask(given(self.atten_mask_optional), mode, decodes, corner),
            page_table=table,
        )

    def _keys(self, query: Heads, key: Heads, batches: int) -> list[range]:
        name, given_lengths = "actualSeqLengthsKv", self.actual_seq_lengths_kv_optional
        if table := given(self.block_table_optional):
            size = self.block_size
            if size % 16 or not 0 < size <= _LARGEST_PAGE or size != key.length:
                raise invalid(
                    f"blockSize is {size}, and key's blocks hold {key.length}; expected one "
                    f"multiple of 16, of at most {_LARGEST_PAGE}"
                )
            checks.require_rank(table, 2, 2)
            checks.require_shape(table, (batches, table.shape[1]), "a row for each batch")
            if not given_lengths:
                raise invalid(f"{name} is absent; a paged cache needs each batch's length in it")
            return lengths.for_each_batch(name, given_lengths, batches, table.shape[1] * size)
        if not self._is_tnd:
            base.require_same_batches(key, query)
            return lengths.for_each_batch(name, given_lengths, batches, key.length)
        keys = lengths.end_to_end(name, given_lengths, key.length)
        if len(keys) != batches:
            raise invalid(f"{name} has {len(keys)} entries; expected {batches}, one for each batch")
        return keys


class FusedInferAttentionScoreV3(FusedInferAttentionScoreV2):
    """aclnnFusedInferAttentionScoreV2, with parameters for separate rotary parts of the heads."""

    api = "aclnnFusedInferAttentionScoreV3"

    query_rope_optional: Unimplemented
    key_rope_optional: Unimplemented
    key_rope_antiquant_scale_optional: Unimplemented


class FusedInferAttentionScoreV4(FusedInferAttentionScoreV3):
    """aclnnFusedInferAttentionScoreV3, with parameters for a quantized query and a sink."""

    api = "aclnnFusedInferAttentionScoreV4"

    dequant_scale_query_optional: Unimplemented
    learnable_sink_optional: Unimplemented
    query_quant_mode: Int64


class FusedInferAttentionScoreV5(FusedInferAttentionScoreV4):
    """aclnnFusedInferAttentionScoreV4, with pseType. The only version that the 950 has."""

    api = "aclnnFusedInferAttentionScoreV5"
    chips = Chip.A950, Chip.A2

    q_start_idx_optional: IntArray | None
    kv_start_idx_optional: IntArray | None
    pse_type: Int64

    def check(self, chip: Chip) -> None:
        if self.pse_type:
            raise not_implemented(f"pseType {self.pse_type}")
        super().check(chip)
