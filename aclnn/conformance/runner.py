"""Runs one case after another, on this runtime or on a library."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from dataclasses import replace

from aclnn.api.settings import current_chip
from aclnn.conformance.case import (
    ANY_REFUSAL,
    Call,
    Case,
    InvalidCase,
    Origin,
    Outcome,
    Reason,
    Skip,
    Verdict,
    printable,
)
from aclnn.conformance.chips import chip_named, using_soc
from aclnn.conformance.judging.comparison import compare
from aclnn.conformance.judging.standards import NAMES, Standard
from aclnn.conformance.library.client import Library
from aclnn.conformance.options import Options, UsageError
from aclnn.conformance.record import Record, record_of
from aclnn.conformance.target import Fault, Runtime, Target
from aclnn.conformance.trial import StrayWrite, Trial, parameter_members
from aclnn.host.authors import ModuleError, import_operators
from aclnn.reference.values import Values
from executor import AclnnError, Chip, Spec
from executor.checks import one_of
from executor.status import NOT_IMPLEMENTED


class Runner:
    """Close it, to end the processes that hold a library."""

    def __init__(self, options: Options) -> None:
        try:
            current_chip()
        except AclnnError as bad_setting:
            raise UsageError(bad_setting.message) from None
        if options.soc and not chip_named(options.soc):
            raise UsageError(f"--soc is {options.soc}; expected {one_of(Chip)}, or a full name")
        if options.standard and options.standard not in NAMES:
            raise UsageError(f"--standard is {options.standard}; expected {one_of(NAMES)}")
        if options.seed < 0 or not 0 < options.timeout < 1e9:
            raise UsageError("--seed must be 0 or more, and --timeout a positive number of seconds")
        try:
            for module in options.imports:
                import_operators(module)
        except ModuleError as error:
            raise UsageError(f"--import {error}") from error
        self.options = options
        self._target: Target = Runtime()
        if options.library:
            self._target = Library(options.library, options.timeout, options.soc)

    def close(self) -> None:
        self._target.close()

    def run(self, case: Case) -> Outcome:
        outcome, start = Outcome(case), time.perf_counter()
        try:
            self._attempt(case, outcome)
        except Skip as skip:
            outcome.message = str(skip)
            if skip.reason is Reason.INVALID and self.options.fail_invalid:
                outcome.verdict = Verdict.FAILED
            else:
                outcome.verdict, outcome.reason = Verdict.SKIPPED, skip.reason
        except (Fault, StrayWrite) as fault:
            outcome.verdict, outcome.message = Verdict.FAILED, str(fault)
        except Exception as error:
            # A user's operator or reference may raise anything, and the other cases must run.
            outcome.verdict, outcome.message = Verdict.FAILED, f"{type(error).__name__}: {error}"
        outcome.message = printable(outcome.message)
        if outcome.verdict is Verdict.FAILED:
            outcome.rerun = printable(self._rerun_command(outcome))
        outcome.seconds = time.perf_counter() - start
        return outcome

    def _rerun_command(self, outcome: Outcome) -> str:
        options = self.options
        if os.environ.get("ACLNN_SOC"):
            # The shell that reruns it may not have that variable.
            options = replace(options, soc=options.soc or outcome.soc)
        return options.rerun_command(outcome.case.file, outcome.case.name)

    def _attempt(self, case: Case, outcome: Outcome) -> None:
        if isinstance(case.prepare, Skip):
            raise Skip(case.prepare.reason, str(case.prepare))
        if not (record := record_of(case.api)):
            raise Skip(Reason.UNSUPPORTED_API, f"aclnn does not have {case.api}")
        socs = self._socs_for(case)
        if not self._target.has(case.api, socs[0]):
            raise Skip(Reason.UNSUPPORTED_API, f"the library does not export {case.api}")
        with using_soc(socs[0]):
            call = case.prepare(record, self.options)
        outcome.repairs = call.repairs
        if call.ours_only and self.options.library:
            raise Skip(Reason.UNSUPPORTED_MODE, "this refusal is aclnn's own, not the chip's")
        trial = Trial(record.spec, call.arguments, call.layout)
        needs_a_chip = call.origin is Origin.DRAWN and not call.status
        outcome.soc = _accepting_soc(trial, socs) if needs_a_chip else socs[0]
        with using_soc(outcome.soc):
            outputs = self._outputs(trial, call, outcome.soc)
            del trial
            if not call.status:
                self._judge(record, call, outputs, outcome)

    def _socs_for(self, case: Case) -> list[str]:
        """The chips to try, the selected one first."""
        chips = sorted(Chip, key=lambda chip: chip is not current_chip())
        named = [chip.value for chip in chips] if case.socs is None else case.socs
        socs = [soc for soc in named if chip_named(soc)]
        if asked := self.options.soc:
            socs = [asked] if chip_named(asked) in map(chip_named, socs) else []
        if not (socs := [soc for soc in socs if self._target.stands_for(soc)]):
            chips_of_case = one_of(named) if named else "other chips"
            raise Skip(Reason.UNSUPPORTED_MODE, f"the case is for {chips_of_case} only")
        return socs

    def _outputs(self, trial: Trial, call: Call, soc: str) -> Sequence[Values | None]:
        """Holds phase 1 to the expected status."""
        try:
            outputs = self._target.run(trial, soc, phase_1_only=bool(call.status))
        except AclnnError as refusal:
            if call.status not in (refusal.status, ANY_REFUSAL):
                if call.origin is Origin.KNOWN_ANSWER and refusal.status == NOT_IMPLEMENTED:
                    _skip_if_we_lack(trial, soc)
                returned = f"phase 1 returned {refusal.status}; expected {call.status}"
                raise Fault(f"{returned}: {refusal.message}".removesuffix(": ")) from None
            if not trial.wrote_nothing():
                raise Fault("phase 1 refused the call, but wrote to its tensors") from None
            if not self.options.library and call.mentions not in str(refusal):
                raise Fault(f"the refusal does not mention {call.mentions!r}: {refusal}") from None
            return []
        if call.status:
            expected = "a refusal" if call.status == ANY_REFUSAL else call.status
            raise Fault(f"phase 1 returned 0; expected {expected}")
        return outputs

    def _judge(
        self, record: Record, call: Call, outputs: Sequence[Values | None], outcome: Outcome
    ) -> None:
        chip = current_chip()
        answers = record.reference(chip, *call.arguments) if call.answers is None else call.answers
        standard = self._standard(record, call, chip)
        for index, (name, actual, expected) in enumerate(
            zip(_output_names(record.spec, call.arguments), outputs, answers, strict=True)
        ):
            if actual is None or expected is None or name in call.uncompared:
                continue
            differing, mismatch = compare(
                record, call.arguments, standard.of_output(index), name, actual, expected
            )
            outcome.differing += differing
            outcome.mismatch = outcome.mismatch or mismatch
        if outcome.mismatch:
            raise Fault(outcome.mismatch.summary)

    def _standard(self, record: Record, call: Call, chip: Chip) -> Standard:
        standard = call.standard
        is_promised = record.promises_bits(chip, *call.arguments)
        if call.origin is Origin.RECORD and not is_promised:
            standard = Standard("mixed")
        if self.options.standard:
            standard = replace(standard, name=self.options.standard)
        has_tolerance = call.origin is Origin.KNOWN_ANSWER and call.standard.tolerances
        if self.options.exact and is_promised and not has_tolerance:
            return Standard("binary")
        return standard


def _output_names(spec: type[Spec], arguments: Sequence[object]) -> list[str]:
    return [
        name
        for parameter, value in zip(spec.parameters(), arguments, strict=True)
        if parameter.role.is_written
        for name, _ in parameter_members(parameter, value)
    ]


def _our_refusal(trial: Trial, soc: str) -> AclnnError | None:
    try:
        with using_soc(soc):
            trial.check()
    except AclnnError as refusal:
        return refusal
    return None


def _skip_if_we_lack(trial: Trial, soc: str) -> None:
    refusal = _our_refusal(trial, soc)
    if refusal and refusal.status == NOT_IMPLEMENTED:
        raise Skip(Reason.UNSUPPORTED_MODE, refusal.message)


def _accepting_soc(trial: Trial, socs: Sequence[str]) -> str:
    refusals = {}
    for soc in socs:
        if not (refusal := _our_refusal(trial, soc)):
            return soc
        refusals[soc] = refusal
    for refusal in refusals.values():
        if refusal.status == NOT_IMPLEMENTED:
            raise Skip(Reason.UNSUPPORTED_MODE, refusal.message)
    soc = next((soc for soc in socs if chip_named(soc) in trial.spec.chips), socs[0])
    message = f"{soc} refuses it with {refusals[soc].status}: {refusals[soc].message}"
    elsewhere = (_our_refusal(trial, chip.value) for chip in Chip)
    if any(not refusal or refusal.status == NOT_IMPLEMENTED for refusal in elsewhere):
        raise Skip(Reason.UNSUPPORTED_MODE, message)
    raise InvalidCase(message)
