"""Counted flags between cores. Each count carries what its senders had finished."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable
from typing import NamedTuple

from aclnn.asc.machine.checker import Finished, merged


class Route(NamedTuple):
    """Once every sender has set the flag, it counts up on every receiver."""

    senders: range
    receivers: range


class Signals:
    def __init__(self) -> None:
        self._arrivals: dict[tuple[Hashable, Route], dict[int, deque[Finished]]] = defaultdict(dict)
        self._counters: dict[tuple[Hashable, int], deque[Finished]] = defaultdict(deque)

    def set(self, flag: Hashable, route: Route, sender: int, finished: Finished) -> int:
        """Gives the highest count that the flag now has."""
        arrivals = self._arrivals[flag, route]
        arrivals.setdefault(sender, deque()).append(finished)
        if len(arrivals) < len(route.senders):
            return len(arrivals[sender])
        together = merged(*(each.popleft() for each in arrivals.values()))
        self._arrivals[flag, route] = {core: left for core, left in arrivals.items() if left}
        for receiver in route.receivers:
            self._counters[flag, receiver].append(together)
        return max(self.count(flag, receiver) for receiver in route.receivers)

    def count(self, flag: Hashable, receiver: int) -> int:
        return len(self._counters[flag, receiver])

    def take(self, flag: Hashable, receiver: int) -> Finished:
        return self._counters[flag, receiver].popleft()

    def absent(self, flag: Hashable, route: Route) -> list[int]:
        """The senders that have yet to set the flag."""
        return [core for core in route.senders if core not in self._arrivals[flag, route]]
