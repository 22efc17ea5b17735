"""Parameter structs. Each field is checked against its range; the chip would truncate it."""

import inspect
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, ClassVar

import numpy as np

from aclnn.asc.language.core.enums import (
    BlockMode,
    CO2Layout,
    DeqScale,
    QuantModes,
    TransposeType,
    pad_t,
)
from aclnn.asc.language.core.scalar import NUMBERS, Scalar
from aclnn.asc.machine.diagnostics import bad_type, bad_value, warn

Bit = Annotated[int, range(2)]
U6 = Annotated[int, range(64)]
U8 = Annotated[int, range(256)]
U12 = Annotated[int, range(4096)]
U15 = Annotated[int, range(2**15)]
U16 = Annotated[int, range(2**16)]
U32 = Annotated[int, range(2**32)]
U64 = Annotated[int, range(2**64)]
Positive8 = Annotated[int, range(1, 256)]
Positive15 = Annotated[int, range(1, 2**15)]
Corner = Annotated[int, range(-255, 2**15)]
NzStride = Annotated[int, range(1, 16385)]
UnitFlag = Annotated[int, (0, 2, 3)]
PadList = tuple[int, ...]


def in_range(name: str, value: Any, allowed: range | tuple[int, ...]) -> int:
    if type(value) is not int:
        if not isinstance(value, int | np.integer | np.bool_ | Scalar):
            raise bad_type(f"{name} must be an integer, not {type(value).__name__}")
        value = int(value)
    if value not in allowed:
        legal = f"{allowed[0]}..{allowed[-1]}" if isinstance(allowed, range) else allowed
        raise bad_value(f"{name} is {value}; it must be in {legal}")
    return int(value)


class Params:
    """Checks and normalizes each field, by its annotation, whenever it is assigned."""

    _rules: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        hints = inspect.get_annotations(cls).items()
        cls._rules = {name: getattr(hint, "__metadata__", [hint])[0] for name, hint in hints}

    def __setattr__(self, name: str, value: Any) -> None:
        rule = self._rules.get(name)
        if not (type(value) is int and type(rule) is range and value in rule):
            value = _checked(f"{type(self).__name__}.{name}", value, rule)
        self.__dict__[name] = value


def _checked(name: str, value: Any, rule: Any) -> Any:
    if rule is None:
        raise AttributeError(f"there is no field {name}")
    if isinstance(rule, range | tuple):
        return in_range(name, value, rule)
    if rule is bool:
        return bool(in_range(name, value, (0, 1)))
    if rule is float:
        if not isinstance(value, (Scalar, *NUMBERS)):
            raise bad_type(f"{name} must be a number, not {type(value).__name__}")
        return value  # Its own type matters to the instruction.
    if rule == PadList:
        if not isinstance(value, list | tuple) or len(value) != 4:
            raise bad_value(f"{name} must be (left, right, top, bottom), not {value!r}")
        return tuple(in_range(name, side, range(256)) for side in value)
    assert issubclass(rule, Enum)
    return value if type(value) is rule else rule(in_range(name, value, tuple(map(int, rule))))


@dataclass
class BinaryRepeatParams(Params):
    dst_blk_stride: U8 = 1
    src0_blk_stride: U8 = 1
    src1_blk_stride: U8 = 1
    dst_rep_stride: U8 = 8
    src0_rep_stride: U8 = 8
    src1_rep_stride: U8 = 8


@dataclass
class UnaryRepeatParams(Params):
    dst_blk_stride: U16 = 1
    src_blk_stride: U16 = 1
    dst_rep_stride: U8 = 8
    src_rep_stride: U8 = 8


@dataclass
class CopyRepeatParams(Params):
    dst_stride: U16 = 0
    src_stride: U16 = 0
    dst_repeat_size: U12 = 0
    src_repeat_size: U12 = 0


@dataclass
class TransposeParamsExt(Params):
    n_size: U16 = 0
    c_size: U16 = 0
    h_size: U16 = 0
    w_size: U16 = 0
    transpose_type: TransposeType = TransposeType.TRANSPOSE_ND2ND_B16


@dataclass
class TransDataTo5HDParams(Params):
    dst_high_half: bool = False
    src_high_half: bool = False
    repeat_times: U8 = 1
    dst_rep_stride: U16 = 0
    src_rep_stride: U16 = 0


@dataclass
class DataCopyParams(Params):
    block_count: U12 = 1
    block_len: U16 = 0
    src_stride: U16 = 0
    dst_stride: U16 = 0


@dataclass
class DataCopyEnhancedParams(Params):
    block_mode: BlockMode = BlockMode.BLOCK_MODE_NORMAL
    deq_scale: DeqScale = DeqScale.DEQ_NONE
    deq_value_in: U64 = 0
    sid_store_mode_in: U8 = 0
    is_relu_in: bool = False
    pad_mode_in: pad_t = pad_t.PAD_NONE
    pad_value_in: U64 = 0


@dataclass
class Nd2NzParams(Params):
    nd_num: U12
    n_value: Annotated[int, range(16385)]
    d_value: U16
    src_nd_matrix_stride: U16
    src_d_value: Annotated[int, range(1, 2**16)]
    dst_nz_c0_stride: NzStride
    dst_nz_n_stride: NzStride
    dst_nz_matrix_stride: U16


@dataclass
class InitConstValueParams(Params):
    repeat_times: U15 = 0
    block_num: U15 = 0
    dst_gap: U15 = 0
    init_value: float = 0


@dataclass
class LoadData2DParams(Params):
    start_index: U16 = 0
    repeat_times: U8 = 1
    src_stride: U16 = 0
    sid: U8 = 0
    dst_gap: U16 = 0
    if_transpose: bool = False
    addr_mode: Bit = 0


@dataclass
class LoadData2DParamsV2(Params):
    m_start_position: U32 = 0
    k_start_position: U32 = 0
    m_step: U8 = 0
    k_step: U8 = 0
    src_stride: Annotated[int, range(-(2**31), 2**31)] = 0
    dst_stride: U16 = 0
    if_transpose: bool = False
    sid: U8 = 0


@dataclass
class LoadData2dTransposeParams(Params):
    start_index: U16 = 0
    repeat_times: U8 = 1
    src_stride: U16 = 0
    dst_gap: U16 = 0
    dst_frac_gap: U16 = 0
    addr_mode: Bit = 0


@dataclass
class LoadData2dTransposeParamsV2(Params):
    start_index: U16 = 0
    repeat_times: U8 = 0
    src_stride: U16 = 0
    dst_gap: U16 = 0
    dst_frac_gap: U16 = 0
    src_frac_gap: U16 = 0
    addr_mode: Bit = 0


@dataclass
class LoadData3DParamsV1(Params):
    pad_list: PadList = (0, 0, 0, 0)
    l1_h: Positive15 = 1
    l1_w: Positive15 = 1
    c1_index: U12 = 0
    fetch_filter_w: Annotated[int, range(255)] = 0
    fetch_filter_h: Annotated[int, range(255)] = 0
    left_top_w: Corner = 0
    left_top_h: Corner = 0
    stride_w: Annotated[int, range(1, 64)] = 1
    stride_h: Annotated[int, range(1, 64)] = 1
    filter_w: Positive8 = 1
    filter_h: Positive8 = 1
    dilation_filter_w: Positive8 = 1
    dilation_filter_h: Positive8 = 1
    jump_stride: Annotated[int, range(1, 128)] = 1
    repeat_mode: Bit = 0
    repeat_time: Positive8 = 1
    c_size: Bit = 0
    pad_value: float = 0


@dataclass
class LoadData3DParamsV2(Params):
    pad_list: PadList = (0, 0, 0, 0)
    l1_h: U15 = 1
    l1_w: U15 = 1
    channel_size: U16 = 1
    k_extension: U16 = 1
    m_extension: U16 = 1
    k_start_pt: U16 = 0
    m_start_pt: U15 = 0
    stride_w: U6 = 1
    stride_h: U6 = 1
    filter_w: U8 = 1
    filter_h: U8 = 1
    dilation_filter_w: U8 = 1
    dilation_filter_h: U8 = 1
    en_transpose: bool = False
    pad_value: float = 0
    filter_size_w: bool = False
    filter_size_h: bool = False
    f_matrix_ctrl: bool = False


@dataclass
class LoadData3DParamsV2Pro(Params):
    channel_size: U16 = 0
    en_transpose: bool = False
    en_small_k: bool = False
    filter_size_w: bool = False
    filter_size_h: bool = False
    f_matrix_ctrl: bool = False
    ext_config: U64 = 0
    filter_config: U64 = 0x10101010101


@dataclass
class LoadDataRepeatParam(Params):
    repeat_time: U8 = 1
    repeat_stride: U16 = 0
    repeat_mode: Bit = 0


_MMAD_FORM_1 = ("is_bias", "fm_offset", "en_ssparse", "en_winograd_a", "en_winograd_b")
_MMAD_FORM_2 = ("unit_flag", "cmatrix_source", "cmatrix_init_val")


@dataclass(init=False)
class MmadParams(Params):
    """m, n and k, then the five fields from is_bias on, or the three from unit_flag on."""

    m: U12 = 0
    n: U12 = 0
    k: U12 = 0
    is_bias: bool = False
    fm_offset: Annotated[int, range(-(2**31), 2**31)] = 0
    en_ssparse: bool = False
    en_winograd_a: bool = False
    en_winograd_b: bool = False
    unit_flag: UnitFlag = 0
    cmatrix_source: bool = False
    cmatrix_init_val: bool = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        second = len(args) == 6 and kwargs.keys().isdisjoint(_MMAD_FORM_1)
        second |= not kwargs.keys().isdisjoint(_MMAD_FORM_2)
        extras = _MMAD_FORM_2 if second else _MMAD_FORM_1
        names = ("m", "n", "k", *extras)
        if len(args) > len(names) or not kwargs.keys() <= set(names[len(args) :]):
            raise bad_type(
                f"MmadParams takes m, n, k and then either ({', '.join(_MMAD_FORM_1)}) or "
                f"({', '.join(_MMAD_FORM_2)})"
            )
        given = dict(zip(names, args, strict=False), **kwargs)
        for name, value in given.items():
            setattr(self, name, value)
        if given and (not given.keys() >= set(extras) or (second and len(args) > 3)):
            warn(
                "MmadParams",
                "pyasc compiles this MmadParams to m = n = k = 0, so on the chip mmad would do "
                "nothing. Give unit_flag, cmatrix_source and cmatrix_init_val, all by keyword",
            )


@dataclass
class FixpipeParamsV220(Params):
    n_size: U12
    m_size: U16
    src_stride: U16
    dst_stride: Annotated[int, range(1, 2**32)]
    quant_pre: QuantModes = QuantModes.NoQuant
    deq_scalar: U64 = 0
    nd_num: U16 = 1
    src_nd_stride: Annotated[int, range(513)] = 0
    dst_nd_stride: U16 = 0
    relu_en: bool = False
    unit_flag: UnitFlag = 0
    is_channel_split: bool = False


@dataclass
class FixpipeConfig(Params):
    layout: CO2Layout

    @classmethod
    def cfg_nz(cls) -> "FixpipeConfig":
        return cls(CO2Layout.NZ)

    @classmethod
    def cfg_row_major(cls) -> "FixpipeConfig":
        return cls(CO2Layout.ROW_MAJOR)


@dataclass
class DataCopyCO12DstParams(Params):
    n_size: U12
    m_size: U16
    dst_stride: Annotated[int, range(1, 2**32)]
    src_stride: U16
    quant_pre: QuantModes = QuantModes.NoQuant
    relu_pre: Bit = 0
    channel_split: bool = False
    nz2nd_en: bool = False


@dataclass
class QuantConfig(Params):
    calc_count: U32 = 0
    offset_count: U32 = 0
    scale_count: U32 = 0
    work_local_size: U32 = 0
