"""One API call, checked against its peers and raced with the fastest of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import torch

import aclnn
from benchmarks.harness import duration, race


@dataclass
class Case:
    name: str
    api: str
    arguments: Sequence[object]
    peers: Sequence[Callable[[], object]]
    #: Which of the API's outputs each peer gives.
    compared: int = 0

    def row(self) -> list[str]:
        outputs = aclnn.apply(self.api, *self.arguments)
        result = outputs[self.compared] if isinstance(outputs, tuple) else outputs
        for peer in self.peers:
            torch.testing.assert_close(result, torch.as_tensor(peer()), rtol=0.02, atol=0.02)
        ours = partial(aclnn.apply, self.api, *self.arguments, out=outputs)
        times = race(
            {"aclnn": ours, **{str(at): peer for at, peer in enumerate(self.peers)}}, rounds=5
        )
        own, best = times.pop("aclnn"), min(times.values())
        return [self.name, duration(own), duration(best), f"{best / own:.2f}x"]
