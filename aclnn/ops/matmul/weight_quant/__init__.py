"""The matmuls of 16-bit activations by a quantized weight, and their weight preparation."""
