"""atb::infer::ElewiseParam, with the field names of the package torch_atb."""

from enum import IntEnum
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from aclnn.api.dtypes import as_dtype
from executor import DType, Float, Int32


class ElewiseType(IntEnum):
    ELEWISE_UNDEFINED = 0
    ELEWISE_CAST = 1
    ELEWISE_MULS = 2
    ELEWISE_COS = 3
    ELEWISE_SIN = 4
    ELEWISE_NEG = 5
    ELEWISE_QUANT = 6
    ELEWISE_LOGICAL_NOT = 7
    ELEWISE_ADD = 8
    ELEWISE_MUL = 9
    ELEWISE_REALDIV = 10
    ELEWISE_LOGICAL_AND = 11
    ELEWISE_LOGICAL_OR = 12
    ELEWISE_LESS = 13
    ELEWISE_GREATER = 14
    ELEWISE_SUB = 15
    ELEWISE_EQUAL = 16
    ELEWISE_QUANT_PER_CHANNEL = 17
    ELEWISE_DEQUANT_PER_CHANNEL = 18
    ELEWISE_DYNAMIC_QUANT = 19
    ELEWISE_TANH = 20
    ELEWISE_TYPE_MAX = 21


class _Param(BaseModel):
    model_config = ConfigDict(extra="forbid", validate_assignment=True, defer_build=True)


class QuantParam(_Param):
    input_scale: Float = 1.0
    asymmetric: bool = False
    input_offset: Int32 = 0


class MulsParam(_Param):
    var_attr: Float = 0.0


class ElewiseParam(_Param):
    elewise_type: int = ElewiseType.ELEWISE_UNDEFINED
    quant_param: QuantParam = Field(default_factory=QuantParam)
    muls_param: MulsParam = Field(default_factory=MulsParam)
    out_tensor_type: Annotated[DType, BeforeValidator(lambda name: as_dtype(name))] = (
        DType.UNDEFINED
    )
