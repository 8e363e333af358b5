"""The fit ratios as a bar chart."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from targets import Cell


def draw(cells: list[Cell], path: Path) -> None:
    figure = Figure(figsize=(7.5, 6.5), layout="constrained")
    axes = figure.subplots()
    series = [
        (-0.2, "against the fastest exact peer", "#0072B2", [cell.against_exact for cell in cells]),
        (0.2, "against the fastest histogram peer", "#E69F00", [cell.against_histogram for cell in cells]),
    ]
    for offset, name, colour, ratios in series:
        bars = axes.barh([row + offset for row in range(len(cells))], ratios, 0.4, color=colour, label=name)
        axes.bar_label(bars, fmt="%.1fx", padding=3, fontsize=8)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_yticks(range(len(cells)), [cell.name for cell in cells])
    axes.set_ylim(len(cells) - 0.4, -0.6)
    axes.set_xlabel("The peer's time to fit, over xigua's; the line is a draw")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "xigua"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
