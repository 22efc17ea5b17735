"""The matmuls of FLOAT, FLOAT16 and BF16 tensors."""
