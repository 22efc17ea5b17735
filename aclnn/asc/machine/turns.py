"""Runs a launch's cores one at a time, and lets one pause until another has got somewhere.

A core runs until it ends or must wait. A waiting core keeps its thread, so a new thread starts only
then: a kernel that never waits stays on the caller's. Only the thread whose turn it is runs, so
the order is the same on every run.
"""

from __future__ import annotations

import contextvars
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from aclnn.asc.machine.arithmetic import chip_arithmetic
from aclnn.asc.machine.diagnostics import KernelError, Site, here
from aclnn.asc.machine.identity import Grid, Identity, Unit


class _Waiter(NamedTuple):
    core: Identity
    site: Site
    can_go_on: Callable[[], object]
    awaited: Callable[[], str]
    turn: threading.Semaphore


class _Abandoned(BaseException):
    """Unwinds a waiting core after the launch has failed elsewhere."""


class Turns:
    def __init__(self, grid: Grid, physical: Mapping[Unit, int]) -> None:
        self._grid, self._has = grid, physical
        self._unstarted = {unit: grid.of_kind(unit) for unit in Unit}
        self._vacant = dict(physical)
        self._waiters: list[_Waiter] = []
        self._failure: BaseException | None = None
        self._all_ended = threading.Semaphore(0)

    def run_all(self, run: Callable[[Identity], None]) -> None:
        self._run = run
        self._start_cores()
        self._sleep(self._all_ended)
        if self._failure:
            raise self._failure

    def wait_until(
        self, core: Identity, can_go_on: Callable[[], object], awaited: Callable[[], str]
    ) -> None:
        """`awaited` is asked what for, if the launch hangs."""
        if can_go_on():
            return
        turn = threading.Semaphore(0)
        self._waiters.append(_Waiter(core, here(), can_go_on, awaited, turn))
        self._hand_over()
        self._sleep(turn)
        if self._failure:
            raise _Abandoned

    def _start_cores(self) -> None:
        try:
            with chip_arithmetic():
                while unit := self._startable():
                    number, self._unstarted[unit] = (
                        self._unstarted[unit][0],
                        self._unstarted[unit][1:],
                    )
                    self._vacant[unit] -= 1
                    self._run(self._grid.identity(number))
                    self._vacant[unit] += 1
        except BaseException as error:
            self._failure = self._failure or error
        self._hand_over()

    def _startable(self) -> Unit | None:
        units = (unit for unit in Unit if self._unstarted[unit] and self._vacant[unit])
        return None if self._failure else next(units, None)

    def _hand_over(self) -> None:
        """Gives the turn away. The caller must then sleep, or end."""
        ready = next((waiter for waiter in self._waiters if waiter.can_go_on()), None)
        if not ready and self._startable() and self._start_thread():
            return
        if not self._waiters:
            self._all_ended.release()
            return
        if not ready:
            self._failure = self._failure or self._hang()
            ready = self._waiters[0]
        self._waiters.remove(ready)
        ready.turn.release()

    def _start_thread(self) -> bool:
        # The copy carries the caller's warning filters, where Python keeps them in the context.
        work = contextvars.copy_context().run
        try:
            threading.Thread(None, work, "asc-core", [self._start_cores], daemon=True).start()
        except RuntimeError as error:
            self._failure = error
            return False
        return True

    def _sleep(self, turn: threading.Semaphore) -> None:
        try:
            turn.acquire()
        except BaseException as interruption:
            # Another core is running, and must stop before the arguments can be put back.
            self._failure = self._failure or interruption
            turn.acquire()

    def _hang(self) -> KernelError:
        places = defaultdict(list)
        for waiter in sorted(self._waiters, key=lambda waiter: waiter.core.number):
            places[waiter.site, waiter.awaited()].append(waiter.core.number)
        lines = [
            f"{self._grid.describe(cores)}: waiting in {site} for {awaited}"
            for (site, awaited), cores in places.items()
        ]
        lines += [
            f"{len(cores)} more {unit.value} cores cannot start: the chip has {self._has[unit]}"
            for unit, cores in self._unstarted.items()
            if cores
        ]
        first, _ = next(iter(places))
        heading = f"{first}: this launch would hang, since every core that has not ended is waiting"
        return KernelError("\n  ".join([heading, *lines]))
