"""The SDK tree's `npu-smi`. Build scripts run it to learn which chip to build for."""

import sys

from aclnn import __version__, get_soc
from executor import AclnnError

_WIDTH = 66


def describe(soc: str) -> str:
    """Scripts read the chip, without "Ascend", as the third word of the seventh line."""
    rule = f"+{'-' * (_WIDTH + 2)}+"
    title = f"npu-smi of aclnn {__version__}. There is no NPU: this machine's CPU"
    subtitle = "stands in for the chip that ACLNN_SOC selects."
    heading, device = "NPU   Name            Kind", f"0     {soc.removeprefix('Ascend'):16}emulated"
    rows = [None, title, subtitle, None, heading, None, device, None]
    return "\n".join(f"| {row:{_WIDTH}} |" if row else rule for row in rows)


if __name__ == "__main__":
    if sys.argv[1:] != ["info"]:
        sys.exit("npu-smi: there is no NPU here, and aclnn answers only `npu-smi info`")
    try:
        print(describe(get_soc()))
    except AclnnError as error:
        sys.exit(f"npu-smi: {error.message}")
