"""Records of RmsNorm and AddRmsNorm."""

from collections.abc import Iterator

from numpy.random import Generator

from aclnn.conformance.inputs import awkward_rows, random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.normalization.common import lacking, like, typed_rows
from aclnn.conformance.records.terms import F16, F32, LATE, NULL, TILING, blank
from aclnn.ops.normalization.rms_norm import AddRmsNorm, RmsNorm
from aclnn.reference.normalization import norms
from aclnn.reference.values import Values
from executor import Chip


def _inputs(chip: Chip, rng: Generator) -> Iterator[tuple[str, Values, Values, Values]]:
    """A name, x, gamma and rstd."""
    cases = [(random_values(rng, dtype, shape, 3), 1) for dtype, shape in typed_rows(chip)]
    cases += [(random_values(rng, F16, (3, 4, 10), 3), axes) for axes in (2, 3)]
    for x, axes in *cases, (awkward_rows(F32, 40), 1), (blank(F32, (0, 4)), 1):
        gamma = random_values(rng, x.dtype, x.shape[-axes:], 2)
        yield (
            f"{x.dtype} {x.shape} over {axes}",
            x,
            gamma,
            blank(F32, x.shape[:-axes] + (1,) * axes),
        )


def samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    for name, x, gamma, rstd in _inputs(chip, rng):
        yield Sample(name, [x, gamma, 0.01, like(x), rstd])
    x = random_values(rng, F16, (2, 3, 8), 3)
    gamma = random_values(rng, F16 if chip is Chip.A310P else F32, (8,), 2)
    for shape in (2, 3), (2, 3, 1, 1), (2, 3, 8):
        yield Sample(f"rstd {shape}", [x, gamma, 0.0, like(x), blank(F32, shape)])


def refusals(chip: Chip) -> Iterator[Refusal]:
    x, gamma, rstd = blank(F16, (2, 4)), blank(F16, (4,)), blank(F32, (2, 1))
    bad, wide = blank(lacking(chip), (2, 4)), blank(F32, (2, 4))
    yield Refusal("null", [x, gamma, 0.1, x, None], "rstdOut", NULL)
    yield Refusal("dtype", [bad, gamma, 0.1, bad, rstd], "x is")
    yield Refusal("dtype of yOut", [x, gamma, 0.1, wide, rstd], "yOut is")
    yield Refusal("narrower gamma", [wide, gamma, 0.1, wide, rstd], "gamma is")
    yield Refusal("dtype of rstdOut", [x, gamma, 0.1, x, blank(F16, (2, 1))], "rstdOut is")
    if chip is Chip.A310P:
        yield Refusal("wider gamma", [x, blank(F32, (4,)), 0.1, x, rstd], "gamma is")
    shape: tuple[int, ...]
    for shape in (), (2,), (1, 2, 4):
        yield Refusal(f"gamma {shape}", [x, blank(F16, shape), 0.1, x, rstd], "gamma", TILING)
    for shape in (1, 1), (3, 1), (2, 1, 2):
        yield Refusal(f"rstd {shape}", [x, gamma, 0.1, x, blank(F32, shape)], "[2, 1]", TILING)
    yield Refusal("shape of yOut", [x, gamma, 0.1, gamma, rstd], "yOut has shape", TILING)
    yield Refusal("epsilon", [x, gamma, -0.1, x, rstd], "epsilon is -0.1", TILING)


def add_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    for name, x, gamma, rstd in _inputs(chip, rng):
        inputs = [x, random_values(rng, x.dtype, x.shape, 1), gamma, 0.01]
        yield Sample(name, [*inputs, like(x), rstd, like(x)])
        if len(gamma.shape) == 2:
            yield Sample("no rstd", [*inputs, like(x), None, like(x)])
            yield Sample("only y", [*inputs, like(x), None, None])


def add_refusals(chip: Chip) -> Iterator[Refusal]:
    x, gamma, rstd = blank(F16, (2, 4)), blank(F16, (4,)), blank(F32, (2, 1))
    wide, wide_gamma, cube = blank(F32, (2, 4)), blank(F32, (4,)), blank(F16, (2, 2, 2))
    yield Refusal("rstdOut without xOut", [x, x, gamma, 0.1, x, rstd, None], "xOut is null", NULL)
    yield Refusal("dtype", [blank(lacking(chip), (2, 4)), x, gamma, 0.1, x, rstd, x], "x1 is")
    yield Refusal("wider gamma", [x, x, wide_gamma, 0.1, x, rstd, x], "gamma is")
    yield Refusal("broadcast", [x, gamma, gamma, 0.1, x, rstd, x], "x2 has shape")
    yield Refusal("FLOAT, no rstd", [wide, wide, wide_gamma, 0.1, wide, None, wide], "rstdOut")
    yield Refusal("rank 3, no rstd", [cube, cube, cube, 0.1, cube, None, cube], "rank 2 or less")
    yield Refusal("gamma", [x, x, blank(F16, (2,)), 0.1, x, rstd, x], "shape of gamma", LATE)
    yield Refusal("rstd", [x, x, gamma, 0.1, x, blank(F32, (2,)), x], "rstdOut has shape", LATE)
    yield Refusal("epsilon", [x, x, gamma, -0.1, x, rstd, x], "epsilon is -0.1", LATE)


register(Record(RmsNorm, norms.rms_norm, samples, refusals))
register(Record(AddRmsNorm, norms.add_rms_norm, add_samples, add_refusals))
