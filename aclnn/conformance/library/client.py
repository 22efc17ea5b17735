"""Library: a libopapi.so as the target of a run."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from aclnn.api.settings import get_soc
from aclnn.conformance.chips import chip_named
from aclnn.conformance.library.process import Process
from aclnn.conformance.options import UsageError
from aclnn.conformance.placement import GUARD_BYTES, JUNK, Placed
from aclnn.conformance.target import Fault
from aclnn.conformance.trial import StrayWrite, Trial
from aclnn.reference.values import Values
from executor import AclnnError, kinds
from executor.parameters import Parameter


class Library:
    """Keeps one process for each chip, since a process cannot change its chip."""

    def __init__(self, path: Path, timeout: float, asked_soc: str | None) -> None:
        if not path.is_file():
            raise UsageError(f"--library {path} is not a file; expected a libopapi.so")
        # Not resolved: the libraries that belong to a link lie beside the link.
        self._path, self._timeout = path.absolute(), timeout
        self._processes: dict[str, Process] = {}
        self._is_chip = cache(self._ask_whether_chip)
        try:
            its_soc = self._process(asked_soc or get_soc()).soc
        except Fault as fault:
            raise UsageError(f"--library {path} cannot be used: {fault}") from None
        if asked_soc and not self.stands_for(asked_soc):
            raise UsageError(f"--soc is {asked_soc}, but the library runs on {its_soc}")

    def stands_for(self, soc: str) -> bool:
        return self._is_chip(_key(soc))

    def has(self, api: str, soc: str) -> bool:
        return bool(self._process(soc).ask({"symbols": [api, f"{api}GetWorkspaceSize"]})["found"])

    def run(self, trial: Trial, soc: str, phase_1_only: bool) -> Sequence[Values | None]:
        placed = [each for _, _, each in trial.tensors() if each]
        request = {
            "api": trial.spec.api,
            "arguments": [
                packed(parameter, value)
                for parameter, value in zip(trial.spec.parameters(), trial.arguments, strict=True)
            ],
            "sizes": [each.memory.size for each in placed],
            "guard": GUARD_BYTES,
            "junk": JUNK,
            "phase_1_only": phase_1_only,
        }
        process = self._process(soc)
        reply = process.ask(request, [each.memory for each in placed])
        if reply["status"]:
            raise AclnnError(reply["status"], reply["message"], trial.spec.api)
        if phase_1_only:
            return []
        # Some APIs retag a descriptor, which no public call shows in full. Ours tells how to read.
        with suppress(AclnnError):
            trial.plan()
        for each, shape in zip(placed, reply["new_shapes"], strict=True):
            if shape is not None:
                each.take_shape(tuple(shape))
        try:
            return trial.outputs()
        except StrayWrite:
            # It may have damaged more than the guards, which the next case must not pay for.
            process.end()
            raise

    def close(self) -> None:
        for process in self._processes.values():
            process.end()

    def _process(self, soc: str) -> Process:
        soc = _key(soc)
        if soc not in self._processes or self._processes[soc].has_ended:
            self._processes[soc] = Process(self._path, soc, self._timeout)
        return self._processes[soc]

    def _ask_whether_chip(self, soc: str) -> bool:
        """Ours follows ACLNN_SOC, a device is one chip, and one that gives no name is any."""
        process = self._process(soc)
        if chip_named(process.soc) in (None, chip_named(soc)):
            return True
        process.end()
        return False


def _key(soc: str) -> str:
    return str(chip_named(soc))


def packed(parameter: Parameter, value: object) -> dict[str, Any]:
    """For the child, which has a packer for each kind. Tensors take its memories in turn."""
    kind = parameter.kind
    if isinstance(value, Values):
        value = {"dtype": value.dtype, "hex": value.codes.tobytes().hex()}
    elif isinstance(value, Placed):
        value = _descriptor(value)
    elif kind is kinds.TENSOR_LIST and isinstance(value, list):
        value = [each and _descriptor(each) for each in value]
    elif value is not None:
        value = np.asarray(kind.from_message(value)).tolist()
    return {"packer": kind.packer, "type": parameter.c_type, "value": value}


def _descriptor(placed: Placed) -> dict[str, Any]:
    tensor = placed.tensor
    described = ("dtype", "shape", "strides", "offset", "storage_shape")
    return {"format": tensor.storage_format, **{name: getattr(tensor, name) for name in described}}
