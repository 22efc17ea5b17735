"""The quantized matmul: four APIs that are one operation, and its one-call form."""

from aclnn.ops.matmul.quant_matmul import specs as specs
from aclnn.ops.matmul.quant_matmul.one_call import quant_matmul as quant_matmul
