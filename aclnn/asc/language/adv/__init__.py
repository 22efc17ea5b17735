"""The library above the instructions: Matmul, softmax, quant and the mathematics."""

from aclnn.asc.language import missing
from aclnn.asc.language.adv.activation import softmax as softmax
from aclnn.asc.language.adv.mathematics import (
    acos as acos,
    acosh as acosh,
    asin as asin,
    asinh as asinh,
    atan as atan,
    atanh as atanh,
    axpy as axpy,
    ceil as ceil,
    cos as cos,
    cosh as cosh,
    digamma as digamma,
    erf as erf,
    erfc as erfc,
    exp as exp,
    floor as floor,
    frac as frac,
    lgamma as lgamma,
    log as log,
    power as power,
    round as round,
    sign as sign,
    sin as sin,
    sinh as sinh,
    tan as tan,
    tanh as tanh,
    trunc as trunc,
    xor as xor,
)
from aclnn.asc.language.adv.matmul import Matmul as Matmul, register_matmul as register_matmul
from aclnn.asc.language.adv.matmul_types import (
    MatmulConfig as MatmulConfig,
    MatmulType as MatmulType,
)
from aclnn.asc.language.adv.quantization import quant as quant
from aclnn.asc.language.adv.tiling import SoftmaxTiling as SoftmaxTiling, TCubeTiling as TCubeTiling
from aclnn.asc.language.core.types import QuantConfig as QuantConfig

missing.complete(globals(), "asc.adv", missing.ADVANCED)
