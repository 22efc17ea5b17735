"""Redraws docs/performance.png from the page's first table: python -m benchmarks.chart"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

PAGE = Path(__file__).parent.parent / "docs/performance.md"


def speed_ups() -> dict[str, list[float]]:
    """By case, on one thread and on two."""
    table = next(block for block in PAGE.read_text().split("\n\n") if block.startswith("|"))
    header, _, *rows = (
        [cell.strip(" *") for cell in line.split("|")[1:-1]] for line in table.splitlines()
    )
    columns = [index for index, name in enumerate(header) if name == "Speed-up"]
    return {row[0]: [float(row[i].removesuffix("x")) for i in columns] for row in rows}


if __name__ == "__main__":
    cases = speed_ups()
    figure, axes = plt.subplots(figsize=(9, 0.26 * len(cases) + 1.2), layout="constrained")
    for shift, label, ratios in zip(
        (-0.2, 0.2), ("1 thread", "2 threads"), np.transpose(list(cases.values())), strict=True
    ):
        axes.barh(np.arange(len(cases)) + shift, ratios - 1, 0.4, left=1, label=label)
    axes.set_xscale("log")
    ticks = [0.5, 1, 2, 5, 10, 20, 50]
    axes.set_xticks(ticks, [f"{tick}x" for tick in ticks])
    axes.set_xticks([], minor=True)
    axes.set_yticks(range(len(cases)), list(cases))
    axes.set(
        ylim=(len(cases) - 0.4, -0.6), xlabel="speed-up over the best peer; left of 1x we lose"
    )
    axes.axvline(1, color="black", linewidth=0.8)
    axes.legend(loc="upper right")
    figure.savefig(PAGE.with_suffix(".png"), dpi=90)
