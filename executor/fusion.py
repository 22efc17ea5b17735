"""Fusion: elementwise launches that feed one another run as one pass, with nothing between them in
memory. The executor decides what may share a pass; the launches' own formulas compile it."""

from __future__ import annotations

from collections.abc import Sequence

from executor.op_executor import Launch
from executor.tensor import Storage, Tensor


def fuse(launches: Sequence[Launch]) -> list[int]:
    """For each launch, the number of the launch in whose pass it runs: a later one, or itself."""
    return _Grouping(launches).hosts if len(launches) > 1 else [0] * len(launches)


def passes_of(launches: Sequence[Launch], hosts: Sequence[int]) -> dict[int, Launch]:
    """What really runs, by the number of each pass's last launch."""
    groups: dict[int, list[Launch]] = {}
    for launch, host in zip(launches, hosts, strict=True):
        groups.setdefault(host, []).append(launch)
    return {host: _compiled(groups[host]) for host in sorted(groups)}


def _compiled(group: list[Launch]) -> Launch:
    last = group[-1]
    if last.formula is None:
        return last
    inputs, params = last.formula.compile([launch.formula for launch in group])
    is_alone = len(group) == 1
    return Launch(
        "+".join([launch.op_type for launch in group]),
        *(last.kernel, inputs, last.outputs, last.scratch, last.attributes, params),
        is_plain_copy=last.is_plain_copy and is_alone,
        in_place=last.in_place,
        members=() if is_alone else group,
    )


class _Grouping:
    """Goes backwards, so that all the readers of a tensor have their pass before its writer."""

    def __init__(self, launches: Sequence[Launch]) -> None:
        self.launches = launches
        self.hosts = list(range(len(launches)))
        self.room = [launch.formula.room if launch.formula else 0 for launch in launches]
        self.reads: dict[object, list[tuple[int, Tensor]]] = {}
        self.writes: dict[object, list[int]] = {}
        for index, launch in enumerate(launches):
            for tensor in filter(None, launch.inputs):
                self.reads.setdefault(_memory_of(tensor), []).append((index, tensor))
            for tensor in launch.outputs + launch.scratch:
                self.writes.setdefault(_memory_of(tensor), []).append(index)
        for index in reversed(range(len(launches) - 1)):
            formula = launches[index].formula
            if not formula or not formula.room or (host := self._host_for(index)) is None:
                continue
            if formula.size <= self.room[host] and self._can_wait(index, host):
                self.hosts[index] = host
                self.room[host] -= formula.size

    def _host_for(self, index: int) -> int | None:
        """The one pass that reads this launch's result, if it reads each element once."""
        (result,) = self.launches[index].outputs
        reads = self.reads.get(result.storage)
        if not reads or self.writes[result.storage] != [index] or not result.is_contiguous:
            return None
        host = self.hosts[reads[0][0]]
        for reader, tensor in reads:
            if reader <= index or self.hosts[reader] != host or not _same_view(tensor, result):
                return None
        if not self.room[host]:
            return None
        (output,) = self.launches[host].outputs
        # A broadcast result would be computed anew for each use, unless it is a single element.
        is_wasteful = result.count not in (1, output.count)
        return None if is_wasteful or output.may_overlap_itself else host

    def _can_wait(self, index: int, host: int) -> bool:
        """Whether the launch's inputs still hold their values when the host's pass reads them."""
        (output,) = self.launches[host].outputs
        for tensor in filter(None, self.launches[index].inputs):
            for writer in self.writes.get(_memory_of(tensor), ()):
                if index < writer < host or (writer == host and not _same_view(tensor, output)):
                    return False
        return True


def _memory_of(tensor: Tensor) -> Storage | int:
    argument = tensor.storage.argument
    return tensor.storage if argument is None else argument


def _same_view(a: Tensor, b: Tensor) -> bool:
    return a is b or (
        (a.storage, a.dtype, a.offset, a.shape, a.strides)
        == (b.storage, b.dtype, b.offset, b.shape, b.strides)
    )
