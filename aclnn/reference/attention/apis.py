"""The APIs. They have up to 48 parameters, so these take them by name, less "Optional"."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from aclnn.reference.attention.attention import Rows, Softmax, by_head, laid_out, outside_band
from aclnn.reference.bounds import near
from aclnn.reference.formats import Array
from aclnn.reference.values import Values
from executor import DType


def flash_attention_score(call: Any) -> list[Values | None]:
    layout, out, repeated = call.input_layout, call.attention_out_out, call.softmax_max_out.shape
    query = by_head(call.query.wide(), layout, call.head_num)
    key_heads = call.key.shape[-1] // query.shape[-1]
    key, value = (by_head(x.wide(), layout, key_heads) for x in (call.key, call.value))
    scores = (*query.shape[:3], key.shape[2])
    shift = np.broadcast_to(call.real_shift.wide() if call.real_shift else 0.0, scores)
    if getattr(call, "pse_type", 1) == 1:
        shift = shift * float(np.float32(call.scale_value))
    mode = call.sparse_mode if call.atten_mask else 0
    masked = np.broadcast_to(call.atten_mask.codes if call.atten_mask and mode < 2 else 0, scores)
    outside = outside_band(mode, scores[2], scores[3], call.pre_tokens, call.next_tokens)
    softmax = Softmax(out.dtype, call.scale_value, call.inner_precise == 2)
    rows = Rows.blank(*scores[:3], value.shape[-1])
    for b in range(len(query)):
        found = softmax.attend(query[b], key[b], value[b], shift[b], masked[b], outside)
        for whole, part in zip(rows, found, strict=True):
            whole[b] = part
    largest, total, error = (np.broadcast_to(each, repeated) for each in rows[2:])
    return [
        near(DType.FLOAT, largest, error=error),
        near(DType.FLOAT, total, error=2 * error * np.nan_to_num(total)),
        None,
        _result(rows, layout, out),
    ]


def fused_infer_attention_score(call: Any) -> list[Values | None]:
    layout, *out_layout = (call.input_layout or "BSH").split("_")
    query = by_head(call.query.wide(), layout, call.num_heads)
    is_tnd = layout == "TND"
    decodes = query.shape[2] == 1 and not is_tnd
    lengths = None if decodes else call.actual_seq_lengths
    positions = _positions(lengths, query.shape, is_tnd)
    keys, values = (_cache(call, x[0], layout, len(positions)) for x in (call.key, call.value))
    mode = 0 if decodes else call.sparse_mode
    mask = call.atten_mask.codes if call.atten_mask and mode < 2 else None
    if mask is not None and mask.ndim < 4:
        mask = mask[:, None, None] if decodes and mask.ndim == 2 else np.expand_dims(mask, -3)
        mask = mask.reshape(-1, 1, *mask.shape[-2:])
    shift = call.pse_shift and call.pse_shift.wide()

    out = call.attention_out
    softmax = Softmax(out.dtype, call.scale_value, call.inner_precise >= 2)
    rows = Rows.blank(*query.shape[:3], values[0].shape[-1] if values else 0)
    for b, (own, key, value) in enumerate(zip(positions, keys, values, strict=True)):
        sizes = query[own].shape[1], key.shape[1]
        outside = outside_band(mode, *sizes, call.pre_tokens, call.next_tokens)
        corners = (
            np.zeros(()) if x is None else x[b % len(x), :, : sizes[0], : sizes[1]]
            for x in (shift, mask)
        )
        found = softmax.attend(query[own], key, value, next(corners), next(corners), outside)
        for whole, part in zip(rows, found, strict=True):
            whole[own] = part
    result = _result(rows, [layout, *out_layout][-1], out)
    if not call.softmax_lse_flag:
        return [result, None]
    with np.errstate(divide="ignore"):
        log_sum, error = (
            laid_out(each, "TND" if is_tnd else "BNSD", call.softmax_lse.shape)
            for each in (rows.largest + np.log(rows.total), 3 * rows.score_error)
        )
    return [result, near(DType.FLOAT, log_sum, error=error)]


def _positions(
    lengths: Sequence[int] | None, shape: tuple[int, ...], are_cumulative: bool
) -> list[tuple[int, slice, slice]]:
    """The index of each batch in a [B, N, S, D] array."""
    lengths = lengths or [shape[2]]
    if are_cumulative:
        return [(0, slice(None), slice(*ends)) for ends in pairwise([0, *lengths])]
    return [(b, slice(None), slice(lengths[b % len(lengths)])) for b in range(shape[0])]


def _cache(call: Any, cache: Values, layout: str, batches: int) -> list[Array]:
    """Each batch's keys or values, as [N, S, D]."""
    heads, lengths = call.num_key_value_heads or call.num_heads, call.actual_seq_lengths_kv
    if not call.block_table:
        whole = by_head(cache.wide(), layout, heads)
        return [whole[own] for own in _positions(lengths, whole.shape, layout == "TND")]
    pages = by_head(cache.wide(), "BNSD" if len(cache.shape) == 4 else "BSH", heads)
    found = []
    for b in range(batches):
        page, row = np.divmod(np.arange(lengths[b % len(lengths)]), call.block_size)
        numbers = call.block_table.codes[b, page]
        exists = (numbers >= 0) & (numbers < len(pages))
        found.append(np.where(exists[:, None], pages[numbers * exists, :, row].swapaxes(0, 1), 0))
    return found


def _result(rows: Rows, layout: str, out: Values) -> Values:
    exact, error = (laid_out(each, layout, out.shape) for each in rows[:2])
    return near(out.dtype, exact, error=error)
