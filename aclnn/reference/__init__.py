"""What each API means, in plain NumPy. Nothing here shares code with the kernels.

A reference takes the chip and the API's arguments in C order, with `Values` for tensors (of an
output, only the dtype and shape count), a sequence of them for a tensor list, and `Values` of
rank 0 for an aclScalar. It returns the `Values` of each output, in order: those of `bounds` where
other bits are allowed, and None for an output that is not compared.
"""
