"""The quantized matmul: four APIs that are one operation, and its one-call form."""
