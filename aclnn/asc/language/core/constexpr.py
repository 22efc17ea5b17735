"""The one annotation that has an effect."""

from typing import Any, Generic, TypeVar

T = TypeVar("T")


class ConstExpr(Generic[T]):
    """A parameter annotated `ConstExpr` or `ConstExpr[T]` keeps its Python value."""

    def __new__(cls, value: Any) -> Any:
        return value
