"""What every family of built-in specs starts from."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import new_class
from typing import Any, ClassVar

from executor import Chip, DType, Spec
from executor.chips import DTypesByChip
from executor.parameters import Parameter, Role

SELF_REF = "aclTensor* selfRef"
CONST_SELF_REF = "const aclTensor* selfRef"


def listed(
    *dtypes: DType,
    a950: Sequence[DType] = (),
    a2: Sequence[DType] = (),
    a310p: Sequence[DType] = (),
) -> DTypesByChip:
    """What every chip takes, and each one's extras. The 310P has no BF16 unless it is an extra."""
    return {
        Chip.A950: (*dtypes, *a950),
        Chip.A2: (*dtypes, *a2),
        Chip.A310P: (*(dtype for dtype in dtypes if dtype is not DType.BF16), *a310p),
    }


class Family(Spec):
    """A spec whose outputs are its last parameters, so that a member can add some before them.

    Without a `header` of its own or inherited, aclnnLeakyRelu is declared in aclnn_leaky_relu.h.
    """

    #: Describes the tensors that were declared without dtypes.
    accepts: ClassVar[DTypesByChip | None] = None
    #: By field, the C declarations that are not the family's usual ones.
    spelled: ClassVar[Mapping[str, str]] = {}
    #: Derives the Inplace twin, whose first parameter has this C declaration and is the output too.
    inplace: ClassVar[str | None] = None
    #: For a twin, the spec that it was derived from.
    twin_of: ClassVar[type[Family] | None] = None
    has_default_header: ClassVar[bool] = False

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        if "header" in vars(cls):
            cls.has_default_header = False
        if "api" not in vars(cls) or cls.twin_of:
            return
        if cls.header is None or cls.has_default_header:
            cls.header = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.api).lower() + ".h"
            cls.has_default_header = True
        if cls.inplace:
            _derive_twin(cls)

    @classmethod
    def _arrange(cls, parameters: list[Parameter]) -> list[Parameter]:
        arranged = [
            _spelled_as(cls.spelled.get(each.field), replace(each, dtypes=cls._dtypes_of(each)))
            for each in sorted(parameters, key=lambda each: each.role is Role.OUTPUT)
        ]
        if not cls.twin_of:
            return arranged
        first, *others, _ = arranged
        return [_spelled_as(cls.inplace, replace(first, role=Role.IN_PLACE)), *others]

    @classmethod
    def _dtypes_of(cls, parameter: Parameter) -> DTypesByChip | None:
        """For the API reference. A family whose rule for `out` differs may say so here."""
        return None if parameter.role is Role.ATTRIBUTE else parameter.dtypes or cls.accepts

    @classmethod
    def _fields_from(cls, arguments: Sequence[object]) -> dict[Any, object]:
        given = super()._fields_from(arguments)
        if cls.twin_of:
            first, *others = cls.twin_of.parameters()
            given |= {each.field: given[first.field] for each in others if each.role is Role.OUTPUT}
        return given


def _spelled_as(declaration: str | None, parameter: Parameter) -> Parameter:
    if not declaration:
        return parameter
    c_type, _, name = declaration.rpartition(" ")
    return replace(parameter, c_type=c_type, name=name)


def _derive_twin(spec: type[Family]) -> None:
    attributes = {
        "__module__": spec.__module__,
        "__doc__": f"{spec.api}, written over its first argument.",
        "api": re.sub(r"^[a-z]*", r"\g<0>Inplace", spec.api, count=1),
        "twin_of": spec,
        "allows_in_place": True,
    }
    new_class(f"Inplace{spec.__name__}", (spec,), exec_body=lambda body: body.update(attributes))
