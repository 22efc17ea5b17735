"""aclnn.apply: any API in one call, with the outputs that its spec infers."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np

from aclnn.api.calls import call, call_and_cut
from aclnn.api.dtypes import numpy_dtype
from aclnn.api.outputs import clear, prepare_inferred, prepare_output, split_outputs
from aclnn.api.streams import Stream
from aclnn.api.tensor import Tensor, TensorLike, is_tensor, view_of_tensor
from executor import AclnnError, DType, Format, Output, Query, Spec, invalid
from executor.inference import infer_outputs
from executor.message import Call
from executor.parameters import Role
from executor.planner import as_last_failure
from executor.spec import SPECS
from executor.status import refusing_as
from kernels_c import fastcall

_SMALL = 2**20
_TAGS = {3: Format.NCL, 4: Format.NCHW, 5: Format.NCDHW}


class _Places(NamedTuple):
    """Positions among the C parameters."""

    given: list[int]
    outputs: list[int]
    updated: list[int]


def apply(api: str, *arguments: Any, out: Any = None, stream: Stream | None = None) -> Any:
    """Calls `api` with its C parameters less the outputs, which it allocates and returns.

    Several outputs come as a tuple, and `out` may supply them likewise. An API that works in place
    returns the tensor that it changed.
    """
    spec = SPECS.require(api)
    places = _places(spec)
    if len(arguments) != len(places.given):
        names = ", ".join(spec.parameters()[place].name for place in places.given)
        with refusing_as(api):
            raise invalid(
                f"got {len(arguments)} arguments; expected {len(places.given)}: {names}. "
                "Outputs, if any, go in out="
            )
    values = list(arguments)
    for place in places.outputs:
        values.insert(place, None)
    like = next(filter(is_tensor, map(_first_member, arguments)), None)
    count = len(places.outputs)
    given = () if out is None else [out] if count == 1 else split_outputs(api, out, count)
    results = [values[place] for place in places.updated]
    if count:
        results += fill_outputs(api, values, like, given)
    if spec.needs_format_tags:
        values = [_tagged(api, value) for value in values]
    if spec.finds_shape:
        results[0] = call_and_cut(api, tuple(values), results[0], stream)
    else:
        call(api, tuple(values), stream)
    return results[0] if len(results) == 1 else tuple(results)


def fill_outputs(
    api: str,
    values: list[Any],
    like: TensorLike,
    given: Sequence[Any] = (),
    dtype: DType | None = None,
) -> list[Any]:
    """Puts the outputs among `values`, the arguments in C order, and returns them as results.

    Those not `given` are new, and of the kind of `like`. `dtype` overrules the first one's.
    """
    if given and all(each is not None for each in given):
        places, results = _places(SPECS[api]).outputs, list(given)
        for place, result in zip(places, results, strict=True):
            values[place] = result
        if dtype is not None:
            values[places[0]] = prepare_output(api, results[0], like, dtype)[1]
        return results
    results = []
    is_plain = type(like) is np.ndarray and not given
    outputs, may_stay_unwritten = _inferred(fastcall.message(api, tuple(values)), dtype)
    for place, output, native in outputs:
        callers = given[len(results)] if given else None
        if is_plain and native:
            result = target = np.empty(*native)
        else:
            result, target = prepare_inferred(api, callers, like, output)
        if may_stay_unwritten and output and callers is None:
            clear(result)
        values[place] = target
        results.append(result)
    return results


def call_with_output(
    api: str,
    inputs: Sequence[Any],
    out: TensorLike | None,
    stream: Stream | None,
    dtype: DType | None = None,
    like: TensorLike = None,
) -> Any:
    """For an API that takes `inputs` and then its one output. `like` is by default the first."""
    like = inputs[0] if like is None else like
    values = [*inputs, None]
    (result,) = fill_outputs(api, values, like, () if out is None else (out,), dtype)
    call(api, tuple(values), stream)
    return result


@lru_cache(maxsize=1024)
def _inferred(
    message: bytes, dtype: DType | None
) -> tuple[list[tuple[int, Output | None, Any]], bool]:
    """Each output's place, its description, and np.empty's arguments if those are enough.

    Also whether a required input is empty, for which most APIs return without writing anything.
    """
    try:
        described = Call.read(message)
        spec = SPECS[described.api]
        outputs = list(infer_outputs(spec, described.arguments, described.chip))
    except AclnnError as refusal:
        error = AclnnError(refusal.status, refusal.message, Call.api_of(message))
        raise as_last_failure(error) from None
    if dtype is not None and outputs[0]:
        outputs[0] = outputs[0]._replace(dtype=dtype)
    has_empty_input = any(
        parameter.role is Role.INPUT
        and not parameter.optional
        and getattr(value, "is_empty", False)
        for parameter, value in zip(spec.parameters(), described.arguments, strict=True)
    )
    places = _places(spec).outputs
    return list(zip(places, outputs, map(_as_array, outputs), strict=True)), has_empty_input


SPECS.on_replacement.append(_inferred.cache_clear)


def _as_array(output: Output | None) -> object:
    """A large array goes the slower way, which says what there was no memory for."""
    if not output or output.storage_shape or not 0 < prod(output.shape) < _SMALL:
        return None
    native = numpy_dtype(output.dtype)
    return None if native is None else (output.shape, native)


@cache
def _places(spec: type[Spec]) -> _Places:
    if issubclass(spec, Query):
        with refusing_as(spec.api):
            raise invalid(f"this API only computes numbers; call aclnn.{spec.api} itself")
    roles = list(enumerate(parameter.role for parameter in spec.parameters()))
    return _Places(
        [place for place, role in roles if role is not Role.OUTPUT],
        [place for place, role in roles if role is Role.OUTPUT],
        [place for place, role in roles if role is Role.IN_PLACE],
    )


def _first_member(value: Any) -> Any:
    return value[0] if isinstance(value, list | tuple) and value else value


def _tagged(api: str, value: Any) -> Any:
    """Arrays have no format, so theirs is the one that torch_npu would give them."""
    if not is_tensor(value) or (isinstance(value, Tensor) and value.format is not Format.ND):
        return value
    with refusing_as(api):
        view = view_of_tensor("a tensor", value)
    tag = _TAGS.get(len(view.shape), Format.ND)
    return view._replace(format=tag, storage_format=tag)
