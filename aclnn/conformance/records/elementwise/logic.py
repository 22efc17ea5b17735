from aclnn.conformance.records.elementwise.family import add_rows
from aclnn.conformance.records.elementwise.rows import (
    Call,
    Listed,
    Row,
    Test,
    among,
    anything,
    by_chip,
    cast,
    plus,
    same,
)
from aclnn.reference.elementwise import logic
from aclnn.reference.promotion import ALL, IN, REAL, U16, U32, U64, UW, B
from executor.status import INNER_NULLPTR


def _compared(inputs: Listed) -> tuple[Listed, Test]:
    return inputs, by_chip(among(ALL + UW), among(inputs))


def _of_two_dtypes(call: Call) -> bool:
    return call.arguments[0].dtype is not call.arguments[1].dtype


_EQUAL, _LESS = _compared(plus(*ALL, a950=[U64])), _compared(REAL + UW)
_AT_MOST, _GREATER = _compared(plus(*REAL, U16, a950=[U64])), (REAL + UW, among(ALL + UW))
_BITS, _MORE_BITS = (*IN, B), plus(*IN, B, a950=UW)
_TOLERANCES = [(1e-5, 1e-8, False), (0.25, 2.0, True), (-1.0, 3.0, False)]

add_rows(
    Row("EqTensor", logic.eq_tensor, "TT", *_compared(plus(*ALL, a950=[U64], a310p=[U32, U64]))),
    Row("EqScalar", logic.eq_scalar, "TL", *_EQUAL),
    Row("NeTensor", logic.ne_tensor, "TT", *_EQUAL),
    Row("NeScalar", logic.ne_scalar, "TL", *_EQUAL),
    Row("LtTensor", logic.lt_tensor, "TT", *_LESS),
    Row("LtScalar", logic.lt_scalar, "TL", *_LESS),
    Row("LeTensor", logic.le_tensor, "TT", *_AT_MOST),
    Row("LeScalar", logic.le_scalar, "TL", *_AT_MOST),
    Row("GtTensor", logic.gt_tensor, "TT", *_GREATER),
    Row("GtScalar", logic.gt_scalar, "TL", *_GREATER),
    Row("GeTensor", logic.ge_tensor, "TT", *_GREATER),
    Row("GeScalar", logic.ge_scalar, "TL", *_GREATER),
    Row(
        "IsClose",
        logic.is_close,
        "TT",
        REAL,
        among([B]),
        "",
        _TOLERANCES,
        _of_two_dtypes,
        INNER_NULLPTR,
    ),
    Row("LogicalAnd", logic.logical_and, "TT", ALL, anything),
    Row("LogicalOr", logic.logical_or, "TT", ALL, among(plus(*ALL, a950=UW))),
    Row("LogicalXor", logic.logical_xor, "TT", ALL, among(ALL)),
    Row("LogicalNot", logic.logical_not, "T", REAL, among(REAL), "rank"),
    Row("BitwiseAndTensor", logic.and_tensor, "TT", (*_BITS, U16), cast, "priv"),
    Row("BitwiseAndScalar", logic.and_scalar, "TL", (*_BITS, U16), cast, "priv"),
    Row("BitwiseOrTensor", logic.or_tensor, "TT", _BITS + UW, cast),
    Row("BitwiseOrScalar", logic.or_scalar, "TL", plus(*_BITS, U16, a950=UW), cast),
    Row("BitwiseXorTensor", logic.xor_tensor, "TT", _MORE_BITS, cast),
    Row("BitwiseXorScalar", logic.xor_scalar, "TL", _MORE_BITS, cast),
    Row("BitwiseNot", logic.bitwise_not, "T", _MORE_BITS, same, "priv", null_status=INNER_NULLPTR),
    Row("LeftShift", logic.left_shift, "TT", IN + UW, among(IN + UW), "priv"),
    Row("LeftShifts", logic.left_shift, "TL", IN + UW, among(IN + UW), "priv"),
    Row("RightShift", logic.right_shift, "TT", IN + UW, among(IN + UW)),
)
