"""Image preprocessing settings. They configure only load_image_to_local, so they are just kept."""

from dataclasses import dataclass

from aclnn.asc.language.core.dtype import DataType
from aclnn.asc.language.core.enums import AippInputFormat
from aclnn.asc.language.core.overloads import Instruction
from aclnn.asc.language.core.tensor import GlobalTensor
from aclnn.asc.machine.core import Core


@dataclass
class AippPaddingParams:
    padding_mode: int = 0
    padding_value_ch0: float = 0
    padding_value_ch1: float = 0
    padding_value_ch2: float = 0
    padding_value_ch3: float = 0


@dataclass
class AippSwapParams:
    is_swap_rb: bool = False
    is_swap_uv: bool = False
    is_swap_ax: bool = False


@dataclass
class AippParams:
    dtype: DataType
    padding_params: AippPaddingParams | None = None
    swap_params: AippSwapParams | None = None
    single_line_params: None = None
    dtc_params: None = None
    c_padding_params: None = None
    csc_params: None = None


set_aipp_functions = Instruction("set_aipp_functions")


@set_aipp_functions.form
def _one_plane(
    core: Core, src0: GlobalTensor, input_format: AippInputFormat, config: AippParams
) -> None:
    core.registers.aipp = (src0, input_format, config)


@set_aipp_functions.form
def _two_planes(
    core: Core,
    src0: GlobalTensor,
    src1: GlobalTensor,
    input_format: AippInputFormat,
    config: AippParams,
) -> None:
    core.registers.aipp = (src0, src1, input_format, config)
