"""The calls whose launches are replayed. Between them they must reach every kernel."""

from functools import partial
from itertools import product

import numpy as np

import aclnn
from aclnn import tile
from aclnn.atb import specs as atb
from aclnn.conformance.inputs import edge_values, random_scales, random_values
from aclnn.conformance.placement import Layout, Placed
from aclnn.conformance.record import all_records, members
from aclnn.conformance.trial import Trial
from aclnn.reference import formats
from aclnn.reference.bounds import allowed_error
from aclnn.reference.values import Values
from executor import FLOAT8S, FLOATS, Chip, DType
from l0op.tile.cast import targets_of

F32, F16, BF16, I8 = DType.FLOAT, DType.FLOAT16, DType.BF16, DType.INT8
#: A matrix that is split among threads.
LARGE = (263, 521)
#: Kernels whose every call goes through libm, so that none can be replayed.
NEED_LIBM = {"softmax_f64"}


def all_calls():
    """Pairs of a label and a function. The chip is set for each as it is yielded."""
    for label, record, chip, sample in record_samples():
        if not may_use_libm(record, chip, sample):
            yield label, Trial(record.spec, sample.arguments).run
    rng = np.random.default_rng(0)
    yield from large_calls_without_a_record(rng)
    yield from casts_of_every_half()
    yield from tile_casts(rng)
    yield from tile_arithmetic(rng)
    yield from tile_products(rng)


def large_calls():
    for label, record, _, sample in record_samples():
        if sample.is_large:
            yield label, Trial(record.spec, sample.arguments).run
    yield from large_calls_without_a_record(np.random.default_rng(0))


def large_calls_without_a_record(rng):
    aclnn.set_soc("Ascend950")
    yield from large_matmuls(rng)
    yield from atb_kinds(rng)
    yield from large_tiles(rng)


def tensor(rng, dtype, *shape, spread=100):
    return Placed(random_values(rng, dtype, shape, spread), Layout.DENSE, is_output=False).tensor


def record_samples():
    """The chips share their kernels, and so does an Inplace twin with its parent."""
    for api, record in all_records().items():
        names = set()
        for turn, chip in enumerate(
            () if getattr(record.spec, "twin_of", None) else record.spec.chips
        ):
            aclnn.set_soc(chip.value)
            for number, sample in enumerate(record.samples(chip, np.random.default_rng(0))):
                is_new = sample.name not in names
                names.add(sample.name)
                if is_new if sample.is_large else not turn or number % 4 == turn:
                    yield f"{api} {chip} {sample.name}", record, chip, sample


def may_use_libm(record, chip, sample):
    """Its last bit varies between machines. Only float64 and complex work with a bound may."""
    dtypes = {each.dtype for argument in sample.arguments for each in members(argument)}
    if not dtypes & {DType.DOUBLE, *formats.PARTS}:
        return False
    outputs = filter(None, record.reference(chip, *sample.arguments))
    return any((allowed_error(each) > 5e-324).any() for each in outputs)


def casts_of_every_half():
    spec, patterns = all_records()["aclnnCast"].spec, np.arange(2**16, dtype=np.uint16)
    targets = *FLOATS, I8, DType.INT32, *FLOAT8S
    for source in F16, BF16:
        codes = formats.from_bytes(source, patterns.view(np.uint8))
        for target in targets:
            arguments = [Values(source, codes), target, Values.blank(target, codes.shape)]
            yield f"every {source} to {target}", Trial(spec, arguments).run


def large_matmuls(rng):
    """Beyond one register tile, packed block and patch, with pairs that int16 cannot hold."""
    few_rows = [(m, 1100, 200) for m in range(1, 9)]
    for m, k, n in *few_rows, (29, 4200, 70), (600, 70, 90), (14, 40, 4500):
        x1, x2 = (rng.integers(-128, 128, shape, np.int8) for shape in ((m, k), (k, n)))
        x1[0], x2[:, 0], x2[:, 1] = -128, -128, 127
        weights = {"kn": x2, "nk": x2.T.copy().T}
        for layout, weight in weights.items():
            call = partial(aclnn.quant_matmul, x1, weight, np.ones(n, np.float32), dtype="int32")
            yield f"matmul {m}x{k}x{n} {layout}", call


def atb_kinds(rng):
    for shape, half, lowest in [
        *product([(3, 32), (5, 2, 301)], (F16, BF16), (-128, -127)),
        (LARGE, F16, -128),
    ]:
        x, codes = random_values(rng, half, shape), random_values(rng, I8, shape)
        y, row_scales = Values.blank(I8, shape), Values.blank(F32, shape[:-1])
        calls = [(atb.DynamicQuant, x, y, row_scales)]
        if half is F16:
            calls += [(atb.Quant, x, y, 0.37, -3, lowest)]
        for channels in (1,), shape[-1:]:
            scale = random_scales(rng, half, channels)
            for offset in None, random_values(rng, I8, channels):
                calls += [(atb.QuantPerChannel, x, scale, offset, y, lowest)]
                if half is F16:
                    calls += [(atb.DequantPerChannel, codes, scale, offset, x)]
        for spec, *arguments in calls:
            yield f"{spec.api} {half} {shape}", Trial(spec, arguments).run


def tile_casts(rng):
    for chip, source in product((Chip.A2, Chip.A950), DType):
        aclnn.set_soc(chip.value)
        if targets := targets_of(source, chip):
            codes = [edge_values(source).codes, random_values(rng, source, [70]).codes]
            x = Placed(Values(source, np.concatenate(codes)), Layout.DENSE, is_output=False).tensor
            for target, *modes in product((source, *targets), tile.CastMode, tile.SaturationMode):
                label = f"tile.cast {source} to {target} {modes}"
                yield label, partial(tile.cast, x, target, *modes)


def tile_arithmetic(rng):
    for dtype, length in product((*FLOATS, DType.INT16, DType.INT32), (5, 1100)):
        a, column = tensor(rng, dtype, 2, 3, length), tensor(rng, dtype, 2, 3, 1)
        operands = tensor(rng, dtype, 1, 3, length), column
        calls = [(tile.abs,), (tile.mul, 3), (tile.scalar_max_s, 0), (tile.scalar_sub_s, 7, True)]
        calls += product((tile.mul, tile.scalar_sub), operands)
        calls += product((tile.amax, tile.amin), (1, 2))
        if dtype in FLOATS:
            calls += [(tile.scalar_div, b) for b in operands] + [(tile.scalar_div_s, 127, True)]
            smooth = tensor(rng, F32, length, spread=1)
            calls += product([tile.quant], (True, False), (None, smooth))
        for primitive, *rest in calls:
            yield f"tile.{primitive.__name__} {dtype} {length}", partial(primitive, a, *rest)


def tile_products(rng):
    for dtype, a_trans, b_trans in product(FLOATS, (False, True), (False, True)):
        for m, k, n in (7, 9, 37), (5, 260, 19):
            a = tensor(rng, dtype, 2, *((k, m) if a_trans else (m, k)), spread=2)
            b = tensor(rng, dtype, 1, *((n, k) if b_trans else (k, n)), spread=2)
            call = partial(tile.matmul, a, b, dtype, a_trans=a_trans, b_trans=b_trans)
            yield f"tile.matmul {dtype} {m}x{k}x{n} {a_trans} {b_trans}", call
    for m in 1, 19:
        x, weight = tensor(rng, BF16, m, 90), tensor(rng, I8, 90, 70)
        yield f"tile.quant_mm {m}", partial(tile.quant_mm, x, weight, tensor(rng, F32, 70))


def large_tiles(rng):
    x = tensor(rng, F32, *LARGE, spread=2)
    calls = [(tile.cast, F16, mode) for mode in tile.CastMode] + [(tile.amax, 1), (tile.amin, 0)]
    for primitive, *rest in *calls, (tile.quant,), (tile.matmul, tensor(rng, F32, 521, 70), F32):
        yield f"tile.{primitive.__name__} {LARGE} {rest[1:]}", partial(primitive, x, *rest)
