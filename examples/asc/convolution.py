"""A padded, strided, dilated float16 convolution. The 3D load does im2col on the way to L0A."""

import numpy as np

from aclnn import asc
from aclnn.asc import HardEvent, TPosition
from aclnn.asc.runtime.config import KernelType

CHANNELS, FILTERS, HEIGHT, WIDTH = 32, 32, 17, 19
KERNEL, PAD, STRIDE, DILATION = 3, 2, 2, 2
SPAN = DILATION * (KERNEL - 1) + 1
OUT_HEIGHT = (HEIGHT + 2 * PAD - SPAN) // STRIDE + 1
OUT_WIDTH = (WIDTH + 2 * PAD - SPAN) // STRIDE + 1
PIXELS = OUT_HEIGHT * OUT_WIDTH
DEPTH = CHANNELS * KERNEL * KERNEL
ROWS = 32  # Output pixels in one tile.


@asc.jit(kernel_type=KernelType.AIC_ONLY)
def convolution_kernel(image, weight, y):
    image_gm = asc.GlobalTensor()
    weight_gm = asc.GlobalTensor()
    y_gm = asc.GlobalTensor()
    image_gm.set_global_buffer(image)
    weight_gm.set_global_buffer(weight)
    y_gm.set_global_buffer(y)
    image_l1 = asc.LocalTensor(asc.float16, TPosition.A1, 0, CHANNELS * HEIGHT * WIDTH)
    patches = asc.LocalTensor(asc.float16, TPosition.A2, 0, ROWS * DEPTH)
    weight_l0 = asc.LocalTensor(asc.float16, TPosition.B2, 0, DEPTH * FILTERS)
    sums = asc.LocalTensor(asc.float32, TPosition.CO1, 0, ROWS * FILTERS)

    asc.data_copy(image_l1, image_gm, CHANNELS * HEIGHT * WIDTH)
    every_fractal = asc.LoadData2DParams(repeat_times=DEPTH * FILTERS // 256, src_stride=1)
    asc.load_data(weight_l0, weight_gm, every_fractal)
    asc.set_flag(HardEvent.MTE2_MTE1, 0)
    asc.wait_flag(HardEvent.MTE2_MTE1, 0)

    for first in range(0, PIXELS, ROWS):
        rows = asc.number(ROWS, asc.int32)
        if first + ROWS > PIXELS:
            rows = PIXELS - first
        window = asc.LoadData3DParamsV2(
            pad_list=(PAD, PAD, PAD, PAD),
            l1_h=HEIGHT,
            l1_w=WIDTH,
            channel_size=CHANNELS,
            k_extension=DEPTH,
            m_extension=rows,
            m_start_pt=first,
            stride_w=STRIDE,
            stride_h=STRIDE,
            filter_w=KERNEL,
            filter_h=KERNEL,
            dilation_filter_w=DILATION,
            dilation_filter_h=DILATION,
        )
        asc.load_data(patches, image_l1, window)
        asc.set_flag(HardEvent.MTE1_M, 0)
        asc.wait_flag(HardEvent.MTE1_M, 0)

        shape = asc.MmadParams(
            rows, FILTERS, DEPTH, unit_flag=0, cmatrix_source=False, cmatrix_init_val=True
        )
        asc.mmad(sums, patches, weight_l0, shape)
        asc.set_flag(HardEvent.M_MTE1, 0)
        asc.wait_flag(HardEvent.M_MTE1, 0)
        asc.set_flag(HardEvent.M_FIX, 0)
        asc.wait_flag(HardEvent.M_FIX, 0)

        pitch = asc.ceildiv(rows, 16) * 16
        asc.fixpipe(
            y_gm[first * FILTERS :], sums, asc.FixpipeParamsV220(FILTERS, rows, pitch, FILTERS)
        )
        asc.set_flag(HardEvent.FIX_M, 0)
        asc.wait_flag(HardEvent.FIX_M, 0)


def convolve(image, weight):
    """image is [channels, height, width] and weight [filters, channels, kernel, kernel]."""
    image = image.reshape(-1, 16, HEIGHT, WIDTH).transpose(0, 2, 3, 1)
    weight = weight.reshape(FILTERS, -1, 16, KERNEL, KERNEL).transpose(1, 3, 4, 0, 2)  # Zn.
    y = np.zeros((OUT_HEIGHT, OUT_WIDTH, FILTERS), np.float32)
    convolution_kernel[1](np.ascontiguousarray(image), np.ascontiguousarray(weight), y)
    return y.transpose(2, 0, 1)


def random_inputs():
    """Small whole numbers, whose sums are exact in any order."""
    random = np.random.default_rng(0)
    image = random.integers(-8, 9, (CHANNELS, HEIGHT, WIDTH))
    weight = random.integers(-8, 9, (FILTERS, CHANNELS, KERNEL, KERNEL))
    return image.astype(np.float16), weight.astype(np.float16)


def main():
    image, weight = random_inputs()
    padded = np.pad(image.astype(np.float32), [(0, 0), (PAD, PAD), (PAD, PAD)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (SPAN, SPAN), axis=(1, 2))
    windows = windows[:, ::STRIDE, ::STRIDE, ::DILATION, ::DILATION]
    expected = np.einsum("chwij,fcij->fhw", windows, weight.astype(np.float32))
    np.testing.assert_array_equal(convolve(image, weight), expected)
    print(f"{FILTERS} x {OUT_HEIGHT} x {OUT_WIDTH} outputs match NumPy")


if __name__ == "__main__":
    main()
