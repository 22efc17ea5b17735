from aclnn.conformance.records.elementwise.family import add_rows
from aclnn.conformance.records.elementwise.rows import Call, Row, among, by_chip, cast, plus, same
from aclnn.reference.elementwise import selection
from aclnn.reference.promotion import (
    ALL,
    FD,
    FL,
    I8,
    I32,
    I64,
    IN,
    REAL,
    U16,
    UW,
    B,
    can_cast,
    scalar_as,
)
from executor import FLOAT4S, FLOAT8S, DType
from executor.status import INNER_NULLPTR


def _bounds_are_crossed(call: Call) -> bool:
    _, low, high, _ = call.arguments
    return bool(low.item() > (scalar_as(high, I64) if low.dtype in IN else high).item())


def _keeps_bools(call: Call) -> bool:
    return call.common is not B or call.out is B


_ORDERED, _MASKED = FD + IN, (*FL, I8, I32, I64, B)
_BY_SCALARS = among(_ORDERED, by_chip(cast, lambda call: can_cast(call.first, call.out)))
_BY_TENSORS = among(_ORDERED, cast)

add_rows(
    Row("Clamp", selection.clamp, "Tss", _ORDERED, _BY_SCALARS),
    Row("ClampMin", selection.clamp_min, "TS", _ORDERED, _BY_SCALARS),
    Row("ClampMax", selection.clamp_max, "TS", _ORDERED, _BY_SCALARS),
    Row("ClampTensor", selection.clamp_tensor, "Ttt", _ORDERED, _BY_TENSORS),
    Row("ClampMinTensor", selection.clamp_min_tensor, "TT", _ORDERED, _BY_TENSORS),
    Row("ClampMaxTensor", selection.clamp_max_tensor, "TT", _ORDERED, _BY_TENSORS),
    Row("Hardtanh", selection.hardtanh, "TLL", _ORDERED, same, unless=_bounds_are_crossed),
    Row("SWhere", selection.where, "CTT", ALL + UW, _keeps_bools, out_status=INNER_NULLPTR),
    Row("InplaceMaskedFillScalar", selection.masked_fill_scalar, "TMS", _MASKED, None),
    Row("InplaceMaskedFillTensor", selection.masked_fill_tensor, "TMR", _MASKED, None),
    Row("InplaceFillScalar", selection.fill_scalar, "TS", plus(*ALL, a2=UW, a950=UW), None),
    Row("InplaceFillTensor", selection.copy, "TV", ALL, None),
    Row("InplaceZero", selection.zero, "T", plus(*ALL, U16, a950=FLOAT8S + FLOAT4S), None, "rank"),
    Row("InplaceOne", selection.one, "T", REAL, None),
    Row("InplaceCopy", selection.copy, "TT", (*ALL, *UW, *FLOAT8S, DType.FLOAT8_E8M0), None),
)
