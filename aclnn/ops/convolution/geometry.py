"""The arrays that describe a sliding kernel, and the tags of the tensors that it slides over."""

from collections.abc import Collection, Sequence

from executor import Format, Tensor, checks, invalid
from l0op.convolution.windows import Windows

#: The kernels hold positions in 32 bits, as the chip does.
LARGEST = 2**31 - 1
TAGS = {3: Format.NCL, 4: Format.NCHW}


def entries(
    name: str, values: Sequence[int], counts: Collection[int], lowest: int = 1
) -> tuple[int, ...]:
    if len(values) not in counts:
        raise invalid(f"{name} is {list(values)}; expected {checks.one_of(counts)} entries")
    if not all(lowest <= value <= LARGEST for value in values):
        raise invalid(f"{name} is {list(values)}; expected entries from {lowest} to {LARGEST}")
    return tuple(values)


def pair(
    name: str, values: Sequence[int], lowest: int = 1, default: Sequence[int] | None = None
) -> tuple[int, ...]:
    """One entry serves both axes, and none means the default, if there is one."""
    found = entries(name, values, (0, 1, 2) if default else (1, 2), lowest) or default or ()
    return found[0], found[-1]


def slide(
    x: Tensor,
    kernel: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int],
    before: Sequence[int],
    after: Sequence[int],
    ceil_mode: bool = False,
) -> list[Windows]:
    """Over the last axes of x, with PyTorch's output sizes."""
    axes = []
    sizes = x.shape[-len(kernel) :]
    for size, taps, step, spacing, lead, trail in zip(
        sizes, kernel, stride, dilation, before, after, strict=True
    ):
        reach, padded = (taps - 1) * spacing + 1, lead + size + trail
        results = (padded - reach + ceil_mode * (step - 1)) // step + 1
        if ceil_mode and (results - 1) * step >= lead + size:
            results -= 1
        if results < 1:
            raise invalid(
                f"the kernel {list(kernel)} reaches over {reach} elements, but that axis of "
                f"{x.name} {list(x.shape)} has {padded} with its padding"
            )
        require_positions_fit(x, padded)
        axes.append(Windows(size, results, taps, step, spacing, lead))
    return axes


def require_positions_fit(x: Tensor, padded: int) -> None:
    if padded > LARGEST:
        raise invalid(f"an axis of {x.name} spans {padded} positions; expected at most {LARGEST}")


def require_tag(tensor: Tensor | None, allowed: Sequence[Format]) -> None:
    if tensor and tensor.storage_format not in allowed:
        raise invalid(
            f"{tensor.name} has rank {tensor.rank} and format {tensor.storage_format}; "
            f"tag it {checks.one_of(allowed)}"
        )


def require_planes(x: Tensor, lowest_rank: int = 3) -> None:
    checks.require_rank(x, lowest_rank, 4)
    if 0 in x.shape[-3:]:
        raise invalid(f"{x.name} has shape {list(x.shape)}; only its batch may be empty")
