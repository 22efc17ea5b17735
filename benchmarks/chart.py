"""Redraws docs/performance.png from the table beside it: python -m benchmarks.chart"""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

PAGE = Path(__file__).parent.parent / "docs/performance.md"


def speed_ups() -> dict[str, list[float]]:
    """By case, on one thread and on two, from the columns named "speed-up"."""
    header, _, *rows = (
        [cell.strip(" *") for cell in line.split("|")[1:-1]]
        for line in PAGE.read_text().splitlines()
        if line.startswith("|")
    )
    columns = [index for index, name in enumerate(header) if name.lower().startswith("speed-up")]
    return {
        row[0].replace("`", ""): [float(re.split("[x ]", row[i])[0] or "nan") for i in columns]
        for row in rows
        if any(row[i] for i in columns)
    }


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
    axes.legend(loc="lower right")
    figure.savefig(PAGE.with_suffix(".png"), dpi=90)
