"""Convolution, pooling and resizing."""
