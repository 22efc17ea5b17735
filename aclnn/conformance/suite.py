"""The built-in suite: every record's samples, dense and as views, and its refusals."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, product
from math import prod

import numpy as np

from aclnn.conformance.case import Call, Case, Origin, require_at_most
from aclnn.conformance.chips import chip_named
from aclnn.conformance.judging.standards import Standard
from aclnn.conformance.options import Options, UsageError
from aclnn.conformance.placement import Layout
from aclnn.conformance.record import Record, members, record_of
from aclnn.reference.values import Values
from executor import Chip
from executor.status import NOT_IMPLEMENTED

_Answers = Callable[[], Sequence[Values | None]]

_BITS = Standard("binary")


def builtin_cases(options: Options, apis: Collection[str], every_layout: bool) -> list[Case]:
    """Without `every_layout`, the samples take the layouts in turn."""
    chips = [chip for chip in Chip if not options.soc or chip is chip_named(options.soc)]
    records = {api: record_of(api) for api in apis}
    cases = []
    for (api, record), chip in product(records.items(), chips):
        try:
            calls = list(_calls(record, chip, options.seed, every_layout)) if record else []
        except Exception as error:
            raise UsageError(f"the record of {api} raised {error!r} for {chip}") from error
        for name, call, answers in calls:
            prepare = partial(_prepare, call, answers)
            cases.append(Case(f"{api}/{chip}/{name}", api, prepare, [chip.value]))
    return cases


def _calls(
    record: Record, chip: Chip, seed: int, every_layout: bool
) -> Iterator[tuple[str, Call, _Answers]]:
    if chip in record.spec.chips:
        samples = record.samples(chip, np.random.default_rng(seed))
        for sample, turn in zip(samples, cycle(Layout)):
            answers: _Answers = partial(record.reference, chip, *sample.arguments)
            layouts = (
                [Layout.DENSE] if not sample.strided else [*Layout] if every_layout else [turn]
            )
            answers = cache(answers) if layouts[1:] else answers
            for layout in layouts:
                call = Call(Origin.RECORD, sample.arguments, _BITS, layout)
                yield f"{sample.name}/{layout.value}", call, answers
    for refusal in record.refusals(chip):
        call = Call(
            Origin.RECORD,
            refusal.arguments,
            _BITS,
            status=refusal.status,
            mentions=refusal.mentions,
            ours_only=refusal.python_only or refusal.status == NOT_IMPLEMENTED,
        )
        yield f"{refusal.name}/refused", call, tuple


def _prepare(call: Call, answers: _Answers, record: Record, options: Options) -> Call:
    for parameter, value in zip(record.spec.parameters(), call.arguments, strict=True):
        for each in members(value):
            require_at_most(options.max_elements, parameter.name, prod(each.shape))
    return replace(call, answers=answers())
