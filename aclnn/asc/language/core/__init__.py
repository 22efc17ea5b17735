"""Types of the language: dtypes, scalars, structs, tensors and parameter blocks."""

from aclnn.asc.language import missing
from aclnn.asc.language.core.allocators import (
    LocalMemAllocator as LocalMemAllocator,
    LocalTensorAuto as LocalTensorAuto,
)
from aclnn.asc.language.core.constexpr import ConstExpr as ConstExpr
from aclnn.asc.language.core.dtype import (
    DataType as DataType,
    double as double,
    float16 as float16,
    float32 as float32,
    float64 as float64,
    float_ as float_,
    half as half,
    int8 as int8,
    int16 as int16,
    int32 as int32,
    int64 as int64,
    int_ as int_,
    uint8 as uint8,
    uint16 as uint16,
    uint32 as uint32,
    uint64 as uint64,
    void as void,
)
from aclnn.asc.language.core.enums import (
    CMPMODE as CMPMODE,
    AippInputFormat as AippInputFormat,
    BatchMode as BatchMode,
    BlockMode as BlockMode,
    CacheMode as CacheMode,
    CacheRwMode as CacheRwMode,
    CO2Layout as CO2Layout,
    CubeFormat as CubeFormat,
    DataFormat as DataFormat,
    DeqScale as DeqScale,
    HardEvent as HardEvent,
    Hardware as Hardware,
    IterateMode as IterateMode,
    IterateOrder as IterateOrder,
    LayoutMode as LayoutMode,
    MaskMode as MaskMode,
    PipeID as PipeID,
    QuantModes as QuantModes,
    ReduceOrder as ReduceOrder,
    RoundMode as RoundMode,
    ScheduleType as ScheduleType,
    SelMode as SelMode,
    TPosition as TPosition,
    TransposeType as TransposeType,
    pad_t as pad_t,
)
from aclnn.asc.language.core.scalar import (
    array as array,
    ceildiv as ceildiv,
    number as number,
    range as range,
    static_assert as static_assert,
    static_range as static_range,
)
from aclnn.asc.language.core.shape_info import ShapeInfo as ShapeInfo
from aclnn.asc.language.core.tensor import (
    GlobalAddress as GlobalAddress,
    GlobalTensor as GlobalTensor,
    LocalTensor as LocalTensor,
)
from aclnn.asc.language.core.types import (
    BinaryRepeatParams as BinaryRepeatParams,
    BrcbRepeatParams as BrcbRepeatParams,
    CopyRepeatParams as CopyRepeatParams,
    DataCopyCO12DstParams as DataCopyCO12DstParams,
    DataCopyEnhancedParams as DataCopyEnhancedParams,
    DataCopyExtParams as DataCopyExtParams,
    DataCopyPadExtParams as DataCopyPadExtParams,
    DataCopyPadParams as DataCopyPadParams,
    DataCopyParams as DataCopyParams,
    FixpipeConfig as FixpipeConfig,
    FixpipeParamsV220 as FixpipeParamsV220,
    InitConstValueParams as InitConstValueParams,
    LoadData2DParams as LoadData2DParams,
    LoadData2DParamsV2 as LoadData2DParamsV2,
    LoadData2dTransposeParams as LoadData2dTransposeParams,
    LoadData2dTransposeParamsV2 as LoadData2dTransposeParamsV2,
    LoadData3DParamsV1 as LoadData3DParamsV1,
    LoadData3DParamsV2 as LoadData3DParamsV2,
    LoadData3DParamsV2Pro as LoadData3DParamsV2Pro,
    LoadDataRepeatParam as LoadDataRepeatParam,
    MmadParams as MmadParams,
    Nd2NzParams as Nd2NzParams,
    TransDataTo5HDParams as TransDataTo5HDParams,
    TransposeParamsExt as TransposeParamsExt,
    UnaryRepeatParams as UnaryRepeatParams,
)

missing.complete(globals(), "asc.language.core", missing.LANGUAGE)
