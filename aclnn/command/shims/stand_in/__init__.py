"""On the path only when `torch_npu` is to mean the stand-in."""
