"""aclnn.apply: any API in one call, with the outputs that its spec infers."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from aclnn.api.calls import call, call_and_cut
from aclnn.api.outputs import prepare_inferred, split_outputs
from aclnn.api.streams import Stream
from aclnn.api.tensor import Tensor, is_tensor, view_of_tensor
from executor import AclnnError, Format, Output, Query, Spec, invalid
from executor.inference import infer_outputs
from executor.message import Call
from executor.parameters import Role
from executor.spec import SPECS
from executor.status import refusing_as
from kernels_c import fastcall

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
        raise _miscounted(spec, len(arguments))
    values: list[Any] = list(arguments)
    for place in places.outputs:
        values.insert(place, None)
    like = next(filter(is_tensor, map(_first_member, arguments)), None)
    results = [values[place] for place in places.updated]
    if spec.needs_format_tags:
        values = [_tagged(api, value) for value in values]
    given = [out] if len(places.outputs) == 1 else split_outputs(api, out, len(places.outputs))
    if any(each is None for each in given):
        outputs = inferred(api, tuple(values))
    else:
        outputs = [None] * len(given)
    for place, callers, output in zip(places.outputs, given, outputs, strict=True):
        result, target = prepare_inferred(api, callers, like, output)
        values[place] = _tagged(api, target) if spec.needs_format_tags else target
        results.append(result)
    if spec.finds_shape:
        return call_and_cut(api, tuple(values), results[0], stream)
    call(api, tuple(values), stream)
    return results[0] if len(results) == 1 else tuple(results)


def inferred(api: str, arguments: tuple[object, ...]) -> Sequence[Output | None]:
    """The outputs of a call whose arguments are in C order, with None for each output."""
    return _inferred(SPECS[api], fastcall.message(api, arguments))


@lru_cache(maxsize=1024)
def _inferred(spec: type[Spec], message: bytes) -> Sequence[Output | None]:
    with refusing_as(spec.api):
        described = Call.read(message)
        return infer_outputs(spec, described.arguments, described.chip)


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


def _miscounted(spec: type[Spec], count: int) -> AclnnError:
    names = [spec.parameters()[place].name for place in _places(spec).given]
    error = invalid(f"got {count} arguments; expected {len(names)}: {', '.join(names)}")
    return AclnnError(error.status, f"{error.message}. Outputs, if any, go in out=", spec.api)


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
