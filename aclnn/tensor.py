"""Where pickles made by earlier releases look for aclnn.Tensor."""

from aclnn.api.tensor import Tensor as Tensor
