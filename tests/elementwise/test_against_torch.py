"""Where the 950 and PyTorch agree by design, they agree for any dtypes, broadcasts and strides."""

import math
import random

import pytest

import aclnn

torch = pytest.importorskip("torch")
F = torch.nn.functional

FL = [torch.float32, torch.float16, torch.bfloat16]
FD = [*FL, torch.float64]
I8, U8, I16, I32, I64 = IN = [torch.int8, torch.uint8, torch.int16, torch.int32, torch.int64]
B = torch.bool
CX = [torch.complex64, torch.complex128]
REAL = [*FD, *IN, B]
ALL = REAL + CX
SPECIAL = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, math.inf, -math.inf, math.nan]
ROUNDS = 25


class Draw(random.Random):
    """Tensors that broadcast to one shape. None has rank 0, which torch promotes differently."""

    def __init__(self, seed):
        super().__init__(seed)
        self.generator = torch.Generator().manual_seed(self.getrandbits(32))
        self.shape = [self.choice([1, 2, 3, 5]) for _ in range(self.randrange(3))]
        self.shape.append(self.choice([1, 7, 33, 70]))

    def tensor(self, dtypes, *, whole=False, special=True, low=-9, high=9):
        dtype, shape = self.choice(dtypes), self.shape
        if not whole:
            kept = shape[self.randrange(len(shape)) :]
            shape = [size if self.random() < 0.8 else 1 for size in kept]
        x = self.numbers(shape, low, high)
        if dtype.is_complex:
            x = torch.complex(x, self.numbers(shape, low, high))
        elif dtype.is_floating_point and special:
            for _ in range(x.numel() // 4):
                x.view(-1)[self.randrange(x.numel())] = self.choice(SPECIAL)
        elif dtype is B:
            x = x > (low + high) / 2
        elif not dtype.is_floating_point:
            x = x.to(I64)
        return self.strided(x.to(dtype))

    def numbers(self, shape, low, high):
        return torch.empty(shape, dtype=torch.float64).uniform_(low, high, generator=self.generator)

    def strided(self, x):
        layout = self.randrange(3)
        if layout == 0:
            return x
        if layout == 1:
            return x.transpose(0, -1).contiguous().transpose(0, -1)
        return x.repeat_interleave(2, -1)[..., ::2]

    def scalar(self):
        """One that every dtype holds exactly."""
        return self.choice([2, 3, 5, 0.5, 2.0, -4.0])


def agree(api, function, *arguments, close=False):
    expected = function(*arguments)
    found = aclnn.apply(f"aclnn{api}", *arguments)
    tolerance = {} if close or expected.is_complex() else {"rtol": 0, "atol": 0}
    torch.testing.assert_close(
        found, expected, equal_nan=True, **tolerance, msg=lambda text: f"{text}\n{arguments}"
    )


def draws(api):
    return (Draw(f"{api} {turn}") for turn in range(ROUNDS))


def in_float32(function):
    """torch rounds between the steps of some 16-bit compositions."""
    return lambda x, *others: function(x.float(), *others).to(x.dtype)


EXACT_UNARY = {
    "Abs": (torch.abs, [*FD, *IN]),
    "Neg": (torch.neg, [*FD, *CX, I8, I32, I64]),
    "Sign": (torch.sgn, [*FD, *CX, I32, I64, B]),
    "Floor": (torch.floor, [*FD, *IN]),
    "Ceil": (torch.ceil, FD),
    "Trunc": (torch.trunc, [*FL, I8, U8, I32]),
    "Round": (torch.round, [*FD, I32, I64]),
    "Relu": (torch.relu, [*FL, I8, U8, I32, I64]),
    "Reciprocal": (torch.reciprocal, ALL),
    "IsFinite": (torch.isfinite, REAL),
    "IsInf": (torch.isinf, FL),
    "IsPosInf": (torch.isposinf, [*FL, *IN, B]),
    "IsNegInf": (torch.isneginf, [*FL, *IN, B]),
    "LogicalNot": (torch.logical_not, REAL),
    "BitwiseNot": (torch.bitwise_not, [*IN, B]),
}
CLOSE_UNARY = {
    "Exp": (torch.exp, [*FD, *CX, I64, B]),
    "Expm1": (torch.expm1, [*FL, I64, B]),
    "Exp2": (torch.exp2, REAL),
    "Erf": (torch.erf, [*FD, I64, B]),
    "Log": (torch.log, ALL),
    "Log2": (torch.log2, ALL),
    "Log10": (torch.log10, ALL),
    "Log1p": (torch.log1p, REAL),
    "Sqrt": (torch.sqrt, ALL),
    "Rsqrt": (torch.rsqrt, ALL),
    "Sigmoid": (torch.sigmoid, ALL),
    "Sin": (torch.sin, ALL),
    "Cos": (torch.cos, ALL),
    "Tan": (torch.tan, ALL),
    "Tanh": (torch.tanh, [*FL, *IN, B]),
    "Silu": (F.silu, FL),
    "Gelu": (lambda x: F.gelu(x, approximate="tanh"), FL),
    "FastGelu": (in_float32(lambda x: x * torch.sigmoid(1.702 * x)), FL),
    "Hardsigmoid": (F.hardsigmoid, FL),
}


@pytest.mark.parametrize("api", EXACT_UNARY | CLOSE_UNARY)
def test_unary(api):
    function, dtypes = (EXACT_UNARY | CLOSE_UNARY)[api]
    for draw in draws(api):
        agree(api, function, draw.tensor(dtypes), close=api in CLOSE_UNARY)


@pytest.mark.parametrize(
    ("api", "function", "dtypes", "attributes"),
    [
        ("Hardswish", F.hardswish, FL, ()),
        ("GeluV2", lambda x, _: F.gelu(x), FL, (0,)),
        ("GeluV2", lambda x, _: F.gelu(x, approximate="tanh"), FL, (1,)),
        ("LeakyRelu", F.leaky_relu, FD, (0.25,)),
        ("Elu", torch.ops.aten.elu, FD, (1.5, 2.0, 0.5)),
        ("Softplus", F.softplus, FL, (2.0, 10.0)),
        ("Threshold", F.threshold, FL + IN, (2, 7)),
        ("Hardtanh", torch.clamp, FD + IN, (1, 5)),
        ("RoundDecimals", lambda x, n: torch.round(x, decimals=n), FD, (2,)),
        ("RoundDecimals", lambda x, n: torch.round(x, decimals=n), FD, (-1,)),
        ("Clamp", torch.clamp, FD + IN, (1, 5)),
        ("Clamp", torch.clamp, FD + IN, (None, 2.5)),
        ("Clamp", torch.clamp, FD + IN, (3, None)),
        ("ClampMin", torch.clamp_min, FD + IN, (0.5,)),
        ("ClampMax", torch.clamp_max, FD + IN, (4,)),
    ],
)
def test_unary_with_attributes(api, function, dtypes, attributes):
    for draw in draws(api):
        agree(api, function, draw.tensor(dtypes, special=False), *attributes, close=True)


def test_nan_to_num():
    for draw in draws("NanToNum"):
        agree("NanToNum", torch.nan_to_num, draw.tensor([*FL, *IN, B]), 0.1, 100.0, -7.0)


def promoted(function):
    """torch may keep an operand of one element wider than the result; the chip casts it."""

    def call(*operands):
        dtype = torch.promote_types(operands[0].dtype, operands[1].dtype)
        return function(*(x.to(dtype) for x in operands[:2]), *operands[2:])

    return call


BINARY = {
    "Mul": (torch.mul, ALL),
    "Div": (torch.div, REAL),
    "Maximum": (torch.maximum, REAL),
    "Minimum": (torch.minimum, REAL),
    "EqTensor": (torch.eq, ALL),
    "NeTensor": (torch.ne, ALL),
    "LtTensor": (torch.lt, REAL),
    "LeTensor": (torch.le, REAL),
    "GtTensor": (torch.gt, REAL),
    "GeTensor": (torch.ge, REAL),
    "LogicalAnd": (torch.logical_and, ALL),
    "LogicalOr": (torch.logical_or, ALL),
    "LogicalXor": (torch.logical_xor, ALL),
    "BitwiseAndTensor": (torch.bitwise_and, [*IN, B]),
    "BitwiseOrTensor": (torch.bitwise_or, [*IN, B]),
    "BitwiseXorTensor": (torch.bitwise_xor, [*IN, B]),
    "LeftShift": (torch.bitwise_left_shift, IN),
    "ClampMinTensor": (torch.clamp_min, FD + IN),
    "ClampMaxTensor": (torch.clamp_max, FD + IN),
}


@pytest.mark.parametrize("api", BINARY)
def test_binary(api):
    function, dtypes = BINARY[api]
    for draw in draws(api):
        agree(api, promoted(function), draw.tensor(dtypes), draw.tensor(dtypes))


@pytest.mark.parametrize(
    ("api", "function"), [("Add", torch.add), ("Sub", torch.sub), ("Rsub", torch.rsub)]
)
def test_sums(api, function):
    def with_alpha(x, y, alpha):
        return function(x, y, alpha=alpha)

    for draw in draws(api):
        dtypes, alpha = FD + IN + CX, draw.choice([1, 2, -4])
        x = draw.tensor(dtypes, special=False)
        agree(api, promoted(with_alpha), x, draw.tensor(dtypes, special=False), alpha)
        agree(f"{api}s", with_alpha, x, draw.scalar(), alpha)


WITH_SCALAR = {
    "Muls": (torch.mul, ALL),
    "EqScalar": (torch.eq, ALL),
    "NeScalar": (torch.ne, ALL),
    "LtScalar": (torch.lt, REAL),
    "LeScalar": (torch.le, REAL),
    "GtScalar": (torch.gt, REAL),
    "GeScalar": (torch.ge, REAL),
    "FmodScalar": (torch.fmod, [*FD, I8, U8, I32, I64]),
    "RemainderTensorScalar": (torch.remainder, [*FD, I32, I64]),
}


@pytest.mark.parametrize("api", WITH_SCALAR)
def test_with_a_scalar(api):
    function, dtypes = WITH_SCALAR[api]
    for draw in draws(api):
        agree(api, function, draw.tensor(dtypes), draw.scalar())


def test_bits_with_a_scalar():
    for draw in draws("bits"):
        x, bits = draw.tensor([*IN, B]), draw.randrange(8)
        agree("BitwiseAndScalar", torch.bitwise_and, x, bits)
        agree("BitwiseOrScalar", torch.bitwise_or, x, bits)
        agree("BitwiseXorScalar", torch.bitwise_xor, x, bits)
        agree("LeftShifts", torch.bitwise_left_shift, draw.tensor(IN), bits)
        counts = draw.tensor(IN, low=0, high=8)
        agree("RightShift", torch.bitwise_right_shift, draw.tensor(IN), counts)


def test_integer_division():
    def divide(x, y, mode):
        return torch.div(x, y, rounding_mode=[None, "trunc", "floor"][mode])

    for draw in draws("division"):
        x, y, scalar = draw.tensor(IN), draw.tensor(IN), draw.choice([2, 3, 7])
        y[y == 0] = 3
        for mode in range(3):
            agree("DivMod", divide, x, y, mode)
            agree("DivMods", divide, x, scalar, mode)
        agree("FloorDivide", torch.floor_divide, x, y)
        agree("FloorDivides", torch.floor_divide, x, scalar)


def test_remainders():
    for draw in draws("remainders"):
        x, y = (draw.tensor([*FD, I32, I64], special=False) for _ in range(2))
        y[y == 0] = 3
        agree("FmodTensor", promoted(torch.fmod), x, y)
        agree("RemainderTensorTensor", promoted(torch.remainder), x, y)
        agree("RemainderScalarTensor", torch.remainder, 5, y)


def test_powers_and_quotients():
    for draw in draws("powers"):
        x, y = (draw.tensor(FD + IN + CX, special=False, low=1, high=4) for _ in range(2))
        agree("PowTensorTensor", promoted(torch.pow), x, y, close=True)
        agree("PowTensorScalar", torch.pow, x, draw.choice([draw.scalar(), -1.0, 1, 0]), close=True)
        agree("PowScalarTensor", torch.pow, draw.choice([1, 2, 0.5]), y, close=True)
        agree("Divs", torch.div, x, draw.scalar(), close=True)


def test_three_tensors():
    for draw in draws("three"):
        x, y, z = (draw.tensor(FD + IN) for _ in range(3))
        agree("SWhere", torch.where, draw.tensor([B]), draw.tensor(ALL), draw.tensor(ALL))
        agree("ClampTensor", torch.clamp, x, y, z.to(y.dtype))
        dtype = [draw.choice([*FD, I8, U8, I32, I64])]
        x, y, z = (draw.tensor(dtype, special=False, low=1) for _ in range(3))
        agree("Addcmul", lambda *xs: torch.addcmul(*xs[:3], value=2), x, y, z, 2, close=True)
        if x.is_floating_point():
            agree("Addcdiv", lambda *xs: torch.addcdiv(*xs[:3], value=2), x, y, z, 2, close=True)


def test_is_close():
    for draw in draws("close"):
        dtype = [draw.choice([torch.float32, *IN, B])]
        x, y = draw.tensor(dtype), draw.tensor(dtype)
        agree("IsClose", torch.isclose, x, y, 0.25, 1.0, draw.random() < 0.5)


def test_fills_and_copy():
    def changes(api, method, x, *arguments):
        agree(api, lambda x, *others: getattr(x.clone(), method)(*others), x, *arguments)

    for draw in draws("fills"):
        value = draw.tensor(FL, low=0, special=False).flatten()[0]
        changes("InplaceZero", "zero_", draw.tensor(ALL))
        agree("InplaceOne", torch.ones_like, draw.tensor(REAL))
        changes("InplaceFillScalar", "fill_", draw.tensor(ALL), 3)
        changes("InplaceFillTensor", "fill_", draw.tensor(ALL), value)
        source = draw.tensor(REAL, special=False, low=0)
        changes("InplaceCopy", "copy_", draw.tensor(ALL, whole=True), source)
        for api, each in ("InplaceMaskedFillScalar", 3), ("InplaceMaskedFillTensor", value):
            x = draw.tensor([*FL, I8, I32, I64, B], whole=True)
            changes(api, "masked_fill_", x, draw.tensor([B]), each)


@pytest.mark.parametrize("bounds", [(0, 100, 7), (5, -5, -3), (3, 3, 1), (-1, 1.1, 0.25)])
def test_arange(bounds):
    found = torch.from_numpy(aclnn.apply("aclnnArange", *bounds))
    torch.testing.assert_close(found, torch.arange(*bounds), rtol=0, atol=0)
