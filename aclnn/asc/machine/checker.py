"""Finds accesses that no event orders, and flags that would hang.

Instructions run at once, in program order, and each takes the next stamp. Every pipe has a
vector clock: `clocks[p][q]` is the last stamp of pipe q that is sure to be over before pipe p
goes on. Two accesses to a byte race when one is a write and the later pipe's clock has not
reached the earlier stamp. The work for an access depends on its size alone.

Stamps count through the whole launch. Of another core, a core knows only the clock that a flag
between them has brought.
"""

from __future__ import annotations

from collections import defaultdict, deque

import numpy as np

from aclnn.asc.machine.diagnostics import Site, fault, here, warn
from aclnn.asc.machine.identity import Identity
from aclnn.asc.machine.memory import GM, L0C, Access, Array, Track
from aclnn.asc.machine.parts import HardEvent, PipeID
from aclnn.asc.machine.regions import Region

Clock = list[int]
#: By the number of a core, the work of each of its pipes that is sure to be over.
Finished = dict[int, Clock]
#: Where and by whom each stamp was taken, from stamp 1.
History = list[tuple[Site, Identity]]

S, V, M, MTE1, MTE2, MTE3 = (PipeID(value) for value in range(6))
FIX = PipeID.PIPE_FIX

ENDS = {event: tuple(PipeID[f"PIPE_{end}"] for end in event.name.split("_")) for event in HardEvent}
_EVENTS = {ends: event for event, ends in ENDS.items()}


def merged(*parts: Finished) -> Finished:
    whole: Finished = {}
    for part in parts:
        for core, clock in part.items():
            known = whole.setdefault(core, clock)
            if known != clock:
                whole[core] = list(map(max, known, clock))
    return whole


def remedy(source: PipeID, target: PipeID) -> str:
    """What makes `target` wait for `source`."""
    if source is target:
        return f"pipe_barrier(PipeID.{source.name})"
    if (source, target) in _EVENTS:
        return f"set_flag and wait_flag of HardEvent.{_EVENTS[source, target].name}"
    for via in (MTE2, MTE1, MTE3, V, M, FIX, S):
        if (source, via) in _EVENTS and (via, target) in _EVENTS:
            first, second = _EVENTS[source, via], _EVENTS[via, target]
            return f"HardEvent.{first.name} followed by HardEvent.{second.name}"
    return "pipe_barrier(PipeID.PIPE_ALL)"


class Checker:
    """Watches one core."""

    def __init__(self, core: Identity, history: History, auto_sync: bool) -> None:
        self.enabled = True
        self._core = core
        self._history = history
        self._auto_sync = auto_sync
        self._now = len(history)
        self._turn_start = self._now  # Later stamps are all this core's own.
        self._others: Finished = {}
        self._pipe = S
        self._in_order = False
        self._clocks = [[self._now] * len(PipeID) for _ in PipeID]
        self._flags: dict[tuple[HardEvent, int], deque[tuple[Clock, Site]]] = defaultdict(deque)
        self._unit_flags: dict[int, Clock] = {}
        self._unstamped: list[tuple[Region, Access]] = []

    def issue(self, pipe: PipeID, unit_flag: bool = False, in_order: bool = False) -> None:
        """Starts an instruction. If `in_order`, it cannot overtake its own pipe's earlier ones."""
        self._stamp_accesses()
        if len(self._history) != self._now:
            self._turn_start = len(self._history)
        self._history.append((here(), self._core))
        self._now = len(self._history)
        self._pipe = pipe
        self._in_order = in_order or pipe is S or (pipe is V and self._auto_sync)
        if unit_flag:
            self._unit_flags[self._now] = self._snapshot(pipe)

    def access(self, region: Region, access: Access) -> None:
        if not self.enabled:
            return
        clock, races = self._clocks[self._pipe], []
        for (pipe, earlier), track in region.memory.tracks.items():
            if access is earlier and access is not Access.WRITE:
                continue
            may_race = track.last > clock[pipe] and not (self._in_order and pipe is self._pipe)
            is_shared = track.first <= self._turn_start and region.memory.kind is GM
            if not (may_race or is_shared):
                continue
            track.refine(region.grain)
            stamps = region.stamps(track)
            stamp = int(np.maximum.reduce(stamps, None))
            if stamp and is_shared:
                own = self._check_other_cores(region, access, pipe, earlier, stamps)
                stamp = stamp if stamp > self._turn_start else own
            if may_race and stamp > clock[pipe] and not self._ordered_for_us(region, pipe, stamp):
                races.append((pipe, earlier, stamp))
        for pipe, earlier, stamp in races:
            if stamp > clock[pipe]:  # Ordering that was added for one track may cover another.
                self._report_race(region, access, pipe, earlier, stamp)
        self._unstamped.append((region, access))

    def set_flag(self, event: HardEvent, event_id: int) -> None:
        if not self.enabled:
            return
        pending = self._flags[event, event_id]
        if pending:
            warn(
                "set twice",
                f"flag {event_id} of HardEvent.{event.name} is still set by {pending[-1][1]}; "
                "a second set before the wait can be lost, and the chip then hangs",
            )
        pending.append((self._snapshot(ENDS[event][0]), here()))

    def wait_flag(self, event: HardEvent, event_id: int) -> None:
        if not self.enabled:
            return
        pending = self._flags[event, event_id]
        if not pending:
            raise fault(
                f"this wait would hang: no earlier set_flag has set flag {event_id} of "
                f"HardEvent.{event.name}"
            )
        self._join(ENDS[event][1], pending.popleft()[0])

    def forget_flag(self, event: HardEvent, event_id: int) -> None:
        self._flags.pop((event, event_id), None)

    def order(self, source: PipeID, target: PipeID) -> None:
        """Makes `target` wait for all that `source` has been given."""
        self._join(target, self._snapshot(source))

    def follow(self, leader: PipeID, target: PipeID) -> None:
        """Makes `target` wait for all that `leader` has waited for."""
        self._join(target, self._clocks[leader])

    def release(self, pipe: PipeID) -> Finished:
        """What is over when a flag that `pipe` sets now reaches another core."""
        clock = [self._now] * len(PipeID) if pipe is PipeID.PIPE_ALL else self._snapshot(pipe)
        return {**self._others, self._core.number: clock}

    def acquire(self, finished: Finished) -> None:
        """After the scalar pipe has waited for such a flag."""
        self._others = merged(self._others, finished)
        if own := self._others.pop(self._core.number, None):
            self._join(S, own)

    def pause(self) -> None:
        """Before another core may run."""
        self._stamp_accesses()

    def barrier(self, pipe: PipeID) -> None:
        if pipe is PipeID.PIPE_ALL:
            for clock in self._clocks:
                clock[:] = [self._now] * len(clock)
        else:
            self._clocks[pipe][pipe] = self._now

    def finish(self) -> None:
        self._stamp_accesses()
        if not self.enabled:
            return
        for (event, event_id), pending in self._flags.items():
            for _, site in pending:
                message = (
                    f"flag {event_id} of HardEvent.{event.name} is still set when the kernel "
                    "ends: its wait_flag or deque is missing"
                )
                warn("left set", message, site)

    def _snapshot(self, pipe: PipeID) -> Clock:
        clock = self._clocks[pipe].copy()
        clock[pipe] = self._now
        return clock

    def _join(self, pipe: PipeID, other: Clock) -> None:
        # The scalar pipe issues everything, so what it waits for precedes all later work.
        for clock in self._clocks if pipe is S else (self._clocks[pipe],):
            clock[:] = map(max, clock, other)

    def _stamp_accesses(self) -> None:
        """Runs after an instruction, whose own accesses would otherwise hide earlier ones."""
        for region, access in self._unstamped:
            tracks, key = region.memory.tracks, (self._pipe, access)
            track = tracks.get(key)
            if track is None:
                track = tracks[key] = Track(region.memory.size, self._now)
            track.refine(region.grain)
            region.stamp(track, self._now)
            track.last = self._now
        self._unstamped.clear()

    def _ordered_for_us(self, region: Region, pipe: PipeID, stamp: int) -> bool:
        """Applies the ordering that the compiler or the cube unit adds by itself, if any."""
        kind = region.memory.kind
        if self._auto_sync and kind is not GM and S in (pipe, self._pipe):
            self.order(pipe, self._pipe)
            return True
        both_flagged = stamp in self._unit_flags and self._now in self._unit_flags
        if kind is L0C and pipe is not self._pipe and both_flagged:
            self._join(self._pipe, self._unit_flags[stamp])
            self._unit_flags[self._now] = self._snapshot(self._pipe)
            return True
        return False

    def _report_race(
        self, region: Region, access: Access, pipe: PipeID, earlier: Access, stamp: int
    ) -> None:
        site, _ = self._history[stamp - 1]
        warn(
            ("race", site, region.memory.name),
            f"race: {self._pipe.name} {access.value} bytes of {region.memory.name} that {site} "
            f"{earlier.value} on {pipe.name}, and nothing orders the two. "
            f"Put {remedy(pipe, self._pipe)} between them",
        )

    def _check_other_cores(
        self, region: Region, access: Access, pipe: PipeID, earlier: Access, stamps: Array
    ) -> int:
        """Looks at the stamps from before this turn, and gives the last that is this core's own."""
        own, racing = 0, None
        for stamp in np.unique(stamps[(stamps > 0) & (stamps <= self._turn_start)]).tolist():
            site, core = self._history[stamp - 1]
            if core is self._core:
                own = stamp
            elif core.number not in self._others or stamp > self._others[core.number][pipe]:
                racing = site, core
        if racing:
            site, core = racing
            warn(
                ("cores", site, region.memory.name),
                f"race between cores: {self._core} {access.value} bytes of "
                f"{region.memory.name} that {core} {earlier.value} in {site}",
            )
        return own
