"""Plan: a finished launcher list, with a place for every tensor and no address."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from executor import workspace
from executor.chips import Chip
from executor.footprints import Argument
from executor.fusion import fuse, passes_of
from executor.op_executor import Launch, OpExecutor
from executor.status import invalid
from executor.tensor import Storage, Tensor
from executor.workspace import Lifetime

# Far beyond any memory, and low enough that sums of a few sizes still fit in 64 bits.
LARGEST_SIZE = 2**60


@dataclass(slots=True)
class Slot:
    name: str
    offset: int
    lifetime: Lifetime


@dataclass(slots=True)
class Plan:
    api: str
    chip: Chip
    arguments: Sequence[Argument]
    allows_in_place: bool
    launches: Sequence[Launch]
    #: For each launch, the number of the one in whose pass it runs.
    hosts: Sequence[int]
    #: What runs: the launches, but one for each group that is fused.
    passes: Sequence[Launch]
    slots: Mapping[Storage, Slot]
    workspace_size: int
    warnings: Sequence[tuple[str, str]]
    rewrites: Sequence[Tensor]
    answer: Sequence[int]

    @classmethod
    def of(
        cls,
        api: str,
        arguments: Sequence[Argument],
        executor: OpExecutor,
        strict: bool,
        allows_in_place: bool = False,
        fuses: bool = True,
    ) -> Plan:
        launches = executor.launches
        hosts = fuse(launches) if fuses else range(len(launches))
        passes = passes_of(launches, hosts)
        slots, size = _place_tensors(passes)
        if strict and launches:
            # The chip always asks for scratch, so code that assumes a size of 0 should fail here.
            slots[Storage()] = Slot("strict", size, Lifetime(0, 0, len(launches) - 1))
            size += workspace.slot_size(0)
        if size > LARGEST_SIZE:
            raise invalid(
                f"the workspace would take {size} bytes, which overflows; check the shapes"
            )
        work = launches, hosts, list(passes.values()), slots, size
        notes = executor.warnings, executor.rewrites, executor.answer
        return cls(api, executor.chip, arguments, allows_in_place, *work, *notes)

    def offset_of(self, tensor: Tensor) -> int:
        """Bytes from the start of its argument's storage, or of the workspace."""
        storage = tensor.storage
        start = self.slots[storage].offset if storage.argument is None else storage.offset
        return start + tensor.byte_offset if tensor.offset else start

    def describe_launch(self, launch: Launch) -> str:
        if launch.members:
            return f"fused: {' | '.join(map(self.describe_launch, launch.members))}"
        attributes = ", ".join(f"{name}={value}" for name, value in launch.attributes.items())
        text = f"{launch.op_type}({attributes}) {self._list(launch.inputs)}"
        text += f" -> {self._list(launch.outputs)}"
        return f"{text}; scratch {self._list(launch.scratch)}" if launch.scratch else text

    def _list(self, tensors: Iterable[Tensor | None]) -> str:
        return ", ".join(self._label(tensor) if tensor else "null" for tensor in tensors)

    def _label(self, tensor: Tensor) -> str:
        """An elided tensor goes by the name of the argument that it lives in."""
        argument = tensor.storage.argument
        name = tensor.name if argument is None or argument < 0 else self.arguments[argument].name
        return name + str(tensor).removeprefix(tensor.name)

    def __str__(self) -> str:
        count = len(self.launches)
        lines = [f"{self.api} on {self.chip}: {count} launch{'' if count == 1 else 'es'}"]
        if len(self.passes) < count:
            lines[0] += f" in {len(self.passes)} pass{'' if len(self.passes) == 1 else 'es'}"
        for index, (launch, host) in enumerate(zip(self.launches, self.hosts, strict=True)):
            mark = "" if host == index else f"  (fused into {host})"
            lines.append(f"  {index}  {self.describe_launch(launch)}{mark}")
        lines.append(f"workspace: {self.workspace_size} bytes")
        lines += [
            f"  {slot.name}  offset {slot.offset}, {slot.lifetime.size} bytes, "
            f"launches {slot.lifetime.first} to {slot.lifetime.last}"
            for slot in self.slots.values()
        ]
        return "\n".join(lines)


def _place_tensors(passes: Mapping[int, Launch]) -> tuple[dict[Storage, Slot], int]:
    lifetimes: dict[Storage, Lifetime] = {}
    names = {}
    for index, launch in passes.items():
        for tensor in launch.scratch + launch.outputs + launch.inputs:
            if tensor and tensor.storage.in_workspace:
                known = lifetimes.get(tensor.storage)
                first = known.first if known else index
                lifetimes[tensor.storage] = Lifetime(tensor.storage.size, first, index)
                names[tensor.storage] = tensor.name
    offsets, size = workspace.place(list(lifetimes.values()))
    return {
        storage: Slot(names[storage], offset, lifetime)
        for (storage, lifetime), offset in zip(lifetimes.items(), offsets, strict=True)
    }, size
