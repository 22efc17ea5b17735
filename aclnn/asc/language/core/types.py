"""The parameter structs of instructions."""

from dataclasses import dataclass
from typing import Annotated, Any

from aclnn.asc.language.core.dtype import DataType
from aclnn.asc.language.core.enums import (
    BlockMode,
    CO2Layout,
    DeqScale,
    QuantModes,
    TransposeType,
    pad_t,
)
from aclnn.asc.language.core.params import (
    U6,
    U8,
    U12,
    U15,
    U16,
    U32,
    U64,
    Bit,
    Corner,
    NzStride,
    PadList,
    Params,
    Positive8,
    Positive15,
    UnitFlag,
)
from aclnn.asc.machine.diagnostics import bad_type, warn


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
class BrcbRepeatParams(Params):
    dst_blk_stride: U16 = 1
    dst_rep_stride: U16 = 8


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
class DataCopyExtParams(Params):
    block_count: U12 = 1
    block_len: U32 = 0
    src_stride: U32 = 0
    dst_stride: U32 = 0
    rsv: U32 = 0


@dataclass
class DataCopyPadParams(Params):
    is_pad: bool = False
    left_padding: U8 = 0
    right_padding: U8 = 0
    padding_value: float = 0


@dataclass
class DataCopyPadExtParams(Params):
    dtype: DataType
    is_pad: bool = False
    left_padding: U8 = 0
    right_padding: U8 = 0
    padding_value: float = 0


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
