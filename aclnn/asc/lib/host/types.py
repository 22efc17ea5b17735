"""The tiling library's own enumerations, which are not the kernel's, and its platform."""

from dataclasses import dataclass
from enum import IntEnum

from aclnn.asc.lib.runtime import Platform, get_soc_version

TPosition = IntEnum(
    "TPosition", "GM A1 A2 B1 B2 C1 C2 CO1 CO2 VECIN VECOUT VECCALC LCM SPM SHM TSCM MAX", start=0
)
CubeFormat = IntEnum("CubeFormat", "ND NZ ZN ZZ NN ND_ALIGN SCALAR VECTOR", start=0)
MatrixTraverse = IntEnum("MatrixTraverse", "NOSET FIRSTM FIRSTN", start=0)
MatrixMadType = IntEnum("MatrixMadType", "NORMAL HF32 MXMODE", start=0)
DequantType = IntEnum("DequantType", "SCALAR TENSOR", start=0)
ScheduleType = IntEnum("ScheduleType", "INNER_PRODUCT OUTER_PRODUCT", start=0)


class DataType(IntEnum):
    DT_FLOAT = 0
    DT_FLOAT16 = 1
    DT_INT8 = 2
    DT_INT32 = 3
    DT_UINT8 = 4
    DT_INT16 = 6
    DT_UINT16 = 7
    DT_UINT32 = 8
    DT_INT64 = 9
    DT_UINT64 = 10
    DT_BF16 = 27

    def sizeof(self) -> int:
        return int("".join(filter(str.isdigit, self.name)) or 32) // 8


@dataclass
class MatmulConfigParams:
    mm_config_type: int = 1
    enable_l1_cache_ub: bool = False
    schedule_type: ScheduleType = ScheduleType.INNER_PRODUCT
    traverse: MatrixTraverse = MatrixTraverse.NOSET
    en_vec_nd2nz: bool = False


@dataclass(frozen=True)
class PlatformAscendC:
    """All of pyasc's chips have the same buffers, so no tiling depends on it."""

    soc_version: str


class PlatformAscendCManager:
    @staticmethod
    def get_instance(soc_version: Platform | str | None = None) -> PlatformAscendC:
        return PlatformAscendC(Platform(soc_version or get_soc_version()).value)


def get_ascendc_platform() -> PlatformAscendC:
    return PlatformAscendCManager.get_instance()
