"""The bench as a log-log chart, on which a steeper line is a higher exponent."""

import io
from importlib.util import find_spec
from pathlib import Path

from bpekata.app.bench.results import PROJECTED_CHARS, Results
from bpekata.errors import InputError
from bpekata.files import write_atomically
from bpekata.text import duration


def check_drawable(path: Path) -> None:
    """Raise InputError now, and not after half a minute of measuring, if `draw` would fail."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"a chart is a .png or an .svg file, and {path.name} is neither")
    if not find_spec("matplotlib"):
        raise InputError("a chart needs matplotlib: run `make bench`, or `pip install matplotlib`")


def draw(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.6), dpi=110, layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log")
    exponents, projections = results.exponents(), results.projections()
    for name, rows in results.by_trainer().items():
        chars, seconds = [row.chars for row in rows], [row.seconds for row in rows]
        label = name
        if name in exponents:
            label += f": $n^{{{exponents[name]:.2f}}}$, projected {duration(projections[name])}"
        marker = "x" if name.startswith("yours") else "o"
        [line] = axes.plot(chars, seconds, marker=marker, markersize=4, label=label)
        if name in projections:
            ends = [chars[-1], PROJECTED_CHARS], [seconds[-1], projections[name]]
            axes.plot(*ends, linestyle=":", color=line.get_color())
    axes.set_title("Training at threshold 2: measured (solid) and projected (dotted)", loc="left")
    axes.set(xlabel="characters", ylabel="CPU seconds")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:,.10g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    write_atomically(path, picture.getvalue())
