from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle

import numpy as np

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.matmul.float_operands import (
    halves_of,
    in_nz,
    matrices,
    mixtures,
    name_of,
)
from aclnn.conformance.records.terms import F16, F32, blank
from aclnn.ops.matmul.float_matmul.addmm import Addmm, AddmmWeightNz, Baddbmm
from aclnn.reference.matmul.float_matmul import addmm
from aclnn.reference.values import Values
from executor import Chip, DType, Format, Spec
from executor.status import PARAM_NULLPTR

_FACTORS = [(1, 1), (0, 1), (0, -0.3), (0.7, 1), (1, 2.5), (-1.3, 0.1), (2, 0), (1e-8, 1 + 1e-7)]


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    batch = (2,) if spec is Baddbmm else ()
    shape = (*batch, 5, 19)

    def sample(
        name: str, x: Values, factors: tuple[float, float], *types: DType, mode: int, k: int = 21
    ) -> Sample:
        left, right = matrices(rng, types[0], *batch, 5, k), matrices(rng, types[1], *batch, k, 19)
        if spec is AddmmWeightNz:
            right = in_nz(right, transposed=mode % 2 == 0)
        scalars = [Values.of(DType.DOUBLE, factor) for factor in factors]
        label = "-".join(map(str, (name, *factors, *types, f"mode{mode}")))
        return Sample(label, [x, left, right, *scalars, blank(types[2], shape), mode])

    halves, modes = cycle(halves_of(chip)), cycle(range(4 if chip is Chip.A310P else 5))
    for factors in _FACTORS:
        half = next(halves)
        x = matrices(rng, half, *shape)
        yield sample("whole", x, factors, half, half, half, mode=next(modes))
    for x_shape in (19,), (1, 19), (5, 1), ():
        half = next(halves)
        x = matrices(rng, F32, *x_shape)
        yield sample(f"self-{name_of(x_shape)}", x, (1, 1), half, half, half, mode=0)
    nans = Values.of(F16, np.full(shape, np.nan))
    for factors in (0, 0), (0, 2):
        yield sample("nan-self", nans, factors, F16, F16, F16, mode=0)
    if spec is AddmmWeightNz:
        return
    for k in 0, 1:
        yield sample(f"k{k}", matrices(rng, F16, *shape), (0.3, 3), F32, F32, F32, mode=1, k=k)
    for (*types, mode), factors in zip(mixtures(chip, step=13), cycle(_FACTORS[:6])):
        yield sample("mixed", matrices(rng, F16, 19), factors, *types, mode=mode)


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    batch = (2,) if spec is Baddbmm else ()
    right, one = blank(F16, (*batch, 5, 6)), Values.of(F32, 1)
    valid = {
        "x": blank(F16, (*batch, 4, 6)),
        "left": blank(F16, (*batch, 4, 5)),
        "right": in_nz(right) if spec is AddmmWeightNz else right,
        "beta": one,
        "alpha": one,
        "out": blank(F16, (*batch, 4, 6)),
        "mode": 0,
    }

    def refusal(name: str, mentions: str, **changes: object) -> Refusal:
        return Refusal(name, list({**valid, **changes}.values()), mentions)

    yield replace(refusal("null-alpha", "alpha is null", alpha=None), status=PARAM_NULLPTR)
    if chip not in spec.chips:
        yield refusal("chip", "does not have this API")
        return
    yield refusal("integer-self", "self is INT32", x=blank(DType.INT32, [6]))
    yield refusal("self-shape", "does not broadcast", x=blank(F16, [4]))
    yield refusal("self-rank", "does not broadcast", x=blank(F16, (1, *batch, 4, 6)))
    yield refusal("nz-self", "blocked format", x=in_nz(blank(F16, (4, 6))))
    yield refusal("k", "differ in k", left=blank(F16, (*batch, 4, 3)))
    yield refusal("out-shape", "out has shape [6, 4]", out=blank(F16, (6, 4)))
    yield refusal("mode", "cubeMathType is", mode=4 if chip is Chip.A310P else 5)
    if spec is Baddbmm:
        yield refusal("batch1-broadcast", "only batch2's may", left=blank(F16, (1, 4, 5)))
        yield refusal("tags", "batch2 has format NCL", right=replace(right, format=Format.NCL))
    if spec is AddmmWeightNz:
        yield refusal("nd-weight", "expected FRACTAL_NZ", right=right)
        yield refusal("float", "mat1 is FLOAT", left=blank(F32, (4, 5)))


for spec in Addmm, AddmmWeightNz, Baddbmm:
    register(Record(spec, addmm, partial(samples, spec), partial(refusals, spec), lambda *_: False))
