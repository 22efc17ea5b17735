"""The host's tiling library: it fills the TCubeTiling that `asc.adv.Matmul` works by."""

from aclnn.asc.lib.host.builders import (
    BatchMatmulTiling as BatchMatmulTiling,
    MatmulApiTiling as MatmulApiTiling,
    MultiCoreMatmulTiling as MultiCoreMatmulTiling,
)
from aclnn.asc.lib.host.types import (
    CubeFormat as CubeFormat,
    DataType as DataType,
    DequantType as DequantType,
    MatmulConfigParams as MatmulConfigParams,
    MatrixMadType as MatrixMadType,
    MatrixTraverse as MatrixTraverse,
    PlatformAscendC as PlatformAscendC,
    PlatformAscendCManager as PlatformAscendCManager,
    ScheduleType as ScheduleType,
    TPosition as TPosition,
    get_ascendc_platform as get_ascendc_platform,
)
