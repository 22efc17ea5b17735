"""Ascend's two-phase aclnn operator runtime, on the CPU.

The public names are those below, the ACL_* constants, and the two phases of each API.
"""

from aclnn import _shadowing  # noqa: F401  (must come before the packages that it checks)

# isort: split
import importlib as _importlib
import types as _types
import typing as _typing

from aclnn.api.calls import (
    Executor as Executor,
    call as call,
    get_workspace_size as get_workspace_size,
    launch as launch,
)
from aclnn.api.constants import *  # noqa: F403
from aclnn.api.settings import (
    available_isas as available_isas,
    get_isa as get_isa,
    get_num_threads as get_num_threads,
    get_soc as get_soc,
    is_strict as is_strict,
    set_isa as set_isa,
    set_num_threads as set_num_threads,
    set_soc as set_soc,
    set_strict as set_strict,
)
from aclnn.api.streams import Event as Event, Stream as Stream
from aclnn.api.tensor import Tensor as Tensor
from aclnn.api.two_phase import *  # noqa: F403
from aclnn.ops.elementwise.cast import cast as cast
from aclnn.ops.matmul.quant_matmul import quant_matmul as quant_matmul
from aclnn.ops.matmul.trans_matmul_weight import (
    aclnnCalculateMatmulWeightSize as aclnnCalculateMatmulWeightSize,
    aclnnCalculateMatmulWeightSizeV2 as aclnnCalculateMatmulWeightSizeV2,
    trans_matmul_weight as trans_matmul_weight,
)
from aclnn.ops.quantization.ascend_anti_quant import ascend_anti_quant as ascend_anti_quant
from aclnn.ops.quantization.ascend_quant import ascend_quant as ascend_quant
from aclnn.ops.quantization.dynamic_quant import dynamic_quant as dynamic_quant
from aclnn.ops.quantization.quantize import quantize as quantize
from aclnn.ops.quantization.trans_quant_param import (
    aclnnTransQuantParam as aclnnTransQuantParam,
    trans_quant_param as trans_quant_param,
)
from aclnn.ops.shape.npu_format_cast import (
    aclnnNpuFormatCastCalculateSizeAndFormat as aclnnNpuFormatCastCalculateSizeAndFormat,
    npu_format_cast as npu_format_cast,
)
from aclnn.ops.shape.permute import permute as permute
from executor import AclnnError as AclnnError

__version__ = "0.1.0"

if _typing.TYPE_CHECKING:
    from aclnn import tile as tile
else:

    def __getattr__(name: str) -> object:
        """Loads `aclnn.tile` on first use."""
        if name != "tile":
            raise AttributeError(f"module 'aclnn' has no attribute {name!r}")
        return _importlib.import_module("aclnn.tile")

    def __dir__() -> list[str]:
        """Leaves out the private submodules, which importing them has bound here."""
        names = [n for n, value in globals().items() if not isinstance(value, _types.ModuleType)]
        return [*names, "tile"]
