"""The elements behind one element of an output, as text."""

from collections.abc import Mapping, Sequence

import numpy as np

from aclnn.conformance.trial import parameter_members
from aclnn.reference.quantization.packing import unpacked
from aclnn.reference.values import Values
from executor import DType, Spec
from executor.parameters import Role
from executor.tensor import Shape

_MOST_SHOWN = 8
_ALL = slice(None)
_PER_ROW = ("x1Scale", "pertokenScaleOptional")

Index = tuple[int | slice, ...]


def element_text(values: Values, index: Index) -> str:
    """One element, with its bits if it is a float; or the first few of a slice."""
    chosen = np.asarray(values.codes[index])
    codes = chosen.flat[:_MOST_SHOWN]
    if values.dtype.bits == 64 and "INT" in values.dtype.name:
        texts = [f"{code} ({int(code) % 2**64:#018x})" for code in codes]
    elif "INT" in values.dtype.name:
        texts = [str(code) for code in codes]
    else:
        digits = 17 if values.dtype in (DType.DOUBLE, DType.COMPLEX128) else 9
        texts = [f"{number:.{digits}g}" for number in Values(values.dtype, codes).wide()]
        if not chosen.ndim:
            return f"{texts[0]} (0x{codes.tobytes()[::-1].hex()})"
    if not chosen.ndim:
        return texts[0]
    more = [f"... {chosen.size:,} in all"] * (chosen.size > _MOST_SHOWN)
    return f"[{', '.join(texts + more)}]"


def inputs_at(
    spec: type[Spec], arguments: Sequence[object], shape: Shape, index: Shape
) -> dict[str, str]:
    """The attributes, and of each input what the output of `shape` reads at `index`."""
    given = {
        name: value
        for parameter, argument in zip(spec.parameters(), arguments, strict=True)
        for name, value in parameter_members(parameter, argument)[:_MOST_SHOWN]
        if parameter.role is not Role.OUTPUT and value is not None
    }
    texts = {}
    for name, value in given.items():
        if not isinstance(value, Values):
            texts[name] = str(value)
            continue
        if value.dtype is DType.INT32 and shape and value.shape == (*shape[:-1], shape[-1] / 8):
            value = unpacked(value)
        at = _source_index(name, value.shape, shape, index, given)
        spelled = ", ".join(":" if each == _ALL else str(each) for each in at)
        texts[f"{name}[{spelled}]" if at else name] = element_text(value, at)
    return texts


def _source_index(
    name: str, source: Shape, shape: Shape, index: Shape, given: Mapping[str, object]
) -> Index:
    """Inferred from the shapes; the whole input where they do not tell."""
    if 0 in source:
        return ()
    if "transposeX1" in given and name in ("x1", "x2") and min(len(source), len(shape)) > 1:
        line: Index = (index[-2], _ALL) if name == "x1" else (_ALL, index[-1])
        line = line[::-1] if given[f"transpose{name.upper()}"] else line
        at = (*_broadcast(source[:-2], shape[:-2], index[:-2]), *line)
        fits = len(at) == len(source) and all(
            isinstance(each, slice) or each < size for each, size in zip(at, source, strict=True)
        )
        return at if fits else ()
    if "dims" in given and isinstance(dims := given["dims"], Sequence) and len(dims) == len(source):
        return tuple(index[at] for at in np.argsort([axis % len(dims) for axis in dims]))
    axis = -2 if name in _PER_ROW else given.get("axis", -1)
    axis = -2 if given.get("quantMode") == "perchannel" else axis
    if isinstance(axis, int) and -len(shape) <= axis < len(shape) and source == (shape[axis],):
        return (index[axis],)
    if given.get("quantMode") == "perchannel" and shape and source[:-2] + source[-1:] == shape:
        return (*index[:-1], _ALL, index[-1])
    if source[:-1] == shape and source:
        return (*index, _ALL)
    return _broadcast(source, shape, index)


def _broadcast(source: Shape, shape: Shape, index: Shape) -> Index:
    if len(source) > len(shape):
        return ()
    start = len(shape) - len(source)
    axes = list(zip(source, shape[start:], index[start:], strict=True))
    if any(size not in (1, whole) for size, whole, _ in axes):
        return ()
    return tuple(at % size for size, _, at in axes)
