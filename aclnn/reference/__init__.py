"""What each API means, in plain NumPy. Nothing here shares code with the kernels.

A reference takes the chip and the API's arguments in C order, with `Values` for tensors (of an
output, only the dtype and shape count), and returns the `Values` of each output, in order.
"""
