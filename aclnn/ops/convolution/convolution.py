"""aclnnConvolution, in one and two dimensions."""

from typing import Annotated

from aclnn.ops import cube_math
from aclnn.ops.convolution import geometry
from aclnn.ops.convolution.geometry import entries, require_tag
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.family import Family
from executor import (
    Bool,
    Chip,
    DType,
    Format,
    Int8,
    Int64,
    IntArray,
    OpExecutor,
    Output,
    Tensor,
    attribute,
    checks,
    invalid,
    not_implemented,
    reads,
    writes,
)
from executor.parameters import Parameter
from executor.status import PARAM_NULLPTR, AclnnError
from l0op import cast, view_copy
from l0op.convolution.convolution import convolution
from l0op.convolution.windows import Windows
from l0op.matmul.float_gemm import Arithmetic, Rounding

_BIAS_TAGS = Format.ND, Format.NCL, Format.NCHW, Format.NCDHW
#: Before the 950, a transposed kernel may reach no further past its padding.
_LARGEST_OVERHANG = 255


class Convolution(Family):
    """output = torch.convolution(input, weight, bias, ...), in one or two dimensions."""

    api = "aclnnConvolution"
    accepts = ANY_FLOAT
    needs_format_tags = True

    input: Annotated[Tensor, reads()]
    weight: Annotated[Tensor, reads()]
    bias: Annotated[Tensor | None, reads()]
    stride: IntArray
    padding: IntArray
    dilation: IntArray
    transposed: Bool
    output_padding: IntArray | None
    groups: Annotated[Int64, attribute("const int64_t")]
    output: Annotated[Tensor, writes()]
    cube_math_type: Int8

    @classmethod
    def _arrange(cls, parameters: list[Parameter]) -> list[Parameter]:
        """cubeMathType comes after output."""
        return [*super()._arrange(parameters[:-1]), parameters[-1]]

    def check(self, chip: Chip) -> None:
        x, weight, bias, output = self.input, self.weight, self.bias, self.output
        for tensor in x, weight, bias, output:
            if (
                chip is Chip.A950
                and tensor
                and tensor.dtype in (DType.HIFLOAT8, DType.FLOAT8_E4M3FN)
            ):
                raise not_implemented(f"a convolution of {tensor.dtype}")
            checks.require_dtype(tensor, ANY_FLOAT[chip])
        if self.cube_math_type == cube_math.FLOAT_PRODUCT:
            raise invalid("cubeMathType is -1, which only the matmuls take; expected 0 or more")
        cube_math.check_mode(self.cube_math_type, x, weight, chip)
        [expected] = self.infer_outputs(chip)
        if weight.storage_format is Format.FRACTAL_Z:
            raise not_implemented("a weight in FRACTAL_Z")
        for tensor in x, weight, output:
            require_tag(tensor, [geometry.TAGS[x.rank]])
        require_tag(bias, _BIAS_TAGS)
        checks.require_shape(bias, expected.shape[1:2], "one for each output channel")
        checks.require_shape(output, expected.shape, "that of the convolution")
        if (x.is_empty or weight.is_empty) and not output.is_empty:
            raise invalid(f"{x} or {weight} is empty, but the output is not")
        if self.transposed and chip is not Chip.A950:
            self._check_overhang(chip)

    def _check_overhang(self, chip: Chip) -> None:
        for axis in self._axes():
            if (overhang := (axis.kernel - 1) * axis.dilation - axis.padding) > _LARGEST_OVERHANG:
                raise invalid(
                    f"(kernel - 1) * dilation - padding is {overhang}; the {chip} transposes at "
                    f"most {_LARGEST_OVERHANG}, so cut the kernel into pieces"
                )

    def infer_outputs(self, chip: Chip) -> list[Output]:
        x, weight = self.input, self.weight
        if x.rank == weight.rank == 5:
            raise not_implemented("convolution in three dimensions")
        checks.require_rank(x, 3, 4)
        checks.require_rank(weight, x.rank, x.rank)
        shape = x.shape[0], self._out_channels(), *(axis.results for axis in self._axes())
        dtype = x.dtype if x.dtype is weight.dtype else DType.FLOAT
        return [Output(dtype, shape, geometry.TAGS[x.rank])]

    def _out_channels(self) -> int:
        (first, second, *_), groups = self.weight.shape, self.groups
        if groups < 1 or first % groups:
            raise invalid(f"groups is {groups}; expected a divisor of weight's first size, {first}")
        taken, given = (first, second * groups) if self.transposed else (second * groups, first)
        if self.input.shape[1] != taken:
            raise invalid(
                f"input has {self.input.shape[1]} channels, but weight {list(self.weight.shape)} "
                f"in {groups} group(s) takes {taken}"
            )
        return given

    def _axes(self) -> list[Windows]:
        x, kernel = self.input, self.weight.shape[2:]
        count = len(kernel)
        stride = entries("stride", self.stride, [count])
        dilation = entries("dilation", self.dilation, [count])
        counts = [1] if self.transposed and count == 1 else [count, 2 * count]
        padding = entries("padding", self.padding, counts, lowest=0)
        before, after = (
            (padding, padding) if len(padding) == count else (padding[::2], padding[1::2])
        )
        if not self.transposed:
            return geometry.slide(x, kernel, stride, dilation, before, after)
        if self.output_padding is None:
            raise AclnnError(PARAM_NULLPTR, "outputPadding is null, but transposed needs it")
        extras = entries("outputPadding", self.output_padding, [count], lowest=0)
        axes = []
        for size, taps, step, spacing, lead, trail, extra in zip(
            x.shape[2:], kernel, stride, dilation, before, after, extras, strict=True
        ):
            if extra >= max(step, spacing):
                raise invalid(f"outputPadding holds {extra}; expected less than stride or dilation")
            whole = (size - 1) * step + (taps - 1) * spacing + 1 + extra
            if whole <= lead + trail:
                raise invalid(f"padding is {list(padding)}, which crops all {whole} outputs")
            geometry.require_positions_fit(x, whole)
            axes.append(Windows(size, whole - lead - trail, taps, step, spacing, lead))
        return axes

    def plan(self, executor: OpExecutor) -> None:
        if self.output.is_empty:
            return
        chip, mode, dtype = executor.chip, self.cube_math_type, self.output.dtype
        compute = cube_math.compute_type(mode, self.input.dtype, self.weight.dtype, chip)
        if mode == cube_math.USE_FP16:
            compute = DType.FLOAT16
        keeps_bias = (chip is Chip.A2 and compute is DType.BF16) or (
            chip is Chip.A950 and self.transposed
        )
        bias = self.bias
        if bias and not keeps_bias and compute is not DType.FLOAT:
            bias = cast(bias, compute, executor)
        stays_wide = self.transposed and mode != cube_math.USE_FP16 and chip is not Chip.A310P
        rounded_to = dtype if stays_wide and dtype is DType.FLOAT else compute
        rounding = cube_math.operand_rounding(mode, compute, chip)
        y = convolution(
            self.input,
            self.weight,
            bias,
            self._axes(),
            self.groups,
            self.transposed,
            Arithmetic(rounding, Rounding.to(rounded_to)),
            dtype,
            executor,
        )
        view_copy(y, self.output, executor)
