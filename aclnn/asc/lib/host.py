"""The tiling library of `asc.adv.Matmul`. It imports, and each of its names says it is missing."""

from aclnn.asc.language.missing import HOST, module_getattr

__getattr__ = module_getattr("asc.lib.host", HOST)
