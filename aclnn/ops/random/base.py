"""Where a random API gets its seed and its offset. Each API comes with both ways."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from aclnn.ops.family import Family, listed
from executor import AclnnError, DType, Int64, OpExecutor, Tensor, late_failure, reads
from l0op.random.philox import Generator


class Random(Family):
    def generator(self, like_pytorch: bool, executor: OpExecutor) -> Generator:
        raise NotImplementedError


class SeededByNumbers(Random):
    variables = 2

    seed: Int64
    offset: Int64

    def generator(self, like_pytorch: bool, executor: OpExecutor) -> Generator:
        seed, offset = executor.variable("seed", 1), executor.variable("offset", 0)
        return Generator(seed, offset, None, like_pytorch)


class SeededByTensors(Random):
    """For captured graphs, whose replays read the tensors anew."""

    variables = 1
    #: Makes the refusal of a wrong seedTensor or offsetTensor.
    refusal: ClassVar[Callable[[str], AclnnError]] = late_failure

    seed_tensor: Annotated[Tensor, reads(listed(DType.INT64))]
    offset_tensor: Annotated[Tensor, reads(listed(DType.INT64))]
    offset: Int64

    def generator(self, like_pytorch: bool, executor: OpExecutor) -> Generator:
        for tensor in self.seed_tensor, self.offset_tensor:
            if (tensor.dtype, tensor.shape) != (DType.INT64, (1,)):
                raise type(self).refusal(f"got {tensor}; expected INT64 [1]")
        offset = executor.variable("offset", 0)
        return Generator(self.seed_tensor, offset, self.offset_tensor, like_pytorch)
