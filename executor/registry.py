"""The APIs by name. A built-in one is imported when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import Generic, TypeVar

from executor.status import NOT_IMPLEMENTED, AclnnError
from kernels_c import lib

T = TypeVar("T")


class Registry(Mapping[str, T], Generic[T]):
    def __init__(self) -> None:
        #: The module that defines each built-in API.
        self.built_in: dict[str, str] = {}
        #: What forgets all that was worked out from a spec.
        self.on_replacement: list[Callable[[], object]] = [lib.aclnn_rt_cache_clear]
        self._defined: dict[str, T] = {}

    def define(self, api: str, spec: T) -> None:
        """A user's spec wins over the built-in one, whichever is loaded first."""
        if self.built_in.get(api) == spec.__module__:
            self._defined.setdefault(api, spec)
            return
        replaces = api in self._defined
        self._defined[api] = spec
        if replaces:
            for forget in self.on_replacement:
                forget()

    def __getitem__(self, api: str) -> T:
        if api not in self._defined:
            import_module(self.built_in[api])
        return self._defined[api]

    def __contains__(self, api: object) -> bool:
        return api in self._defined or api in self.built_in

    def __iter__(self) -> Iterator[str]:
        return iter({**self.built_in, **self._defined})

    def __len__(self) -> int:
        return len(self.built_in.keys() | self._defined.keys())

    def require(self, api: str) -> T:
        if api in self:
            return self[api]
        from difflib import get_close_matches

        hint = "".join(f" (did you mean {name}?)" for name in get_close_matches(api, self, 1, 0.85))
        raise AclnnError(
            NOT_IMPLEMENTED, f"there is no such API{hint}; `aclnn info` lists them", api
        )
