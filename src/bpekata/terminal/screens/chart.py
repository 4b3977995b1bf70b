"""The bench as a log-log chart, on which a steeper line is a higher exponent."""

import io
import textwrap
from importlib.util import find_spec
from pathlib import Path

from bpekata.app.bench.results import PROJECTED_CHARS, PROJECTIONS_ASSUME, THRESHOLD_NOTE, Results
from bpekata.errors import InputError
from bpekata.files import write_atomically
from bpekata.outputs import FileKind, first_bytes

# Matplotlib puts its name at the start of a PNG and of an SVG.
CHART = FileKind("a chart", lambda path: b"Matplotlib v" in first_bytes(path))


def check_drawable(path: Path) -> None:
    """Raise InputError now, and not after half a minute of measuring, if `draw` would fail."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"a chart is a .png or an .svg file, and {path.name} is neither")
    if not find_spec("matplotlib"):
        raise InputError("a chart needs matplotlib: run `make bench`, or `pip install matplotlib`")


def draw(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5.2), dpi=110, layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log")
    exponents, projections = results.exponents(), results.projections()
    for name, rows in results.by_trainer().items():
        chars, seconds = [row.chars for row in rows], [row.seconds for row in rows]
        label = f"{name}: growth not known"
        if name in projections:
            label = f"{name}: $n^{{{exponents[name]:.1f}}}$, projected {projections[name]}"
        marker = "x" if name.startswith("yours") else "o"
        [line] = axes.plot(chars, seconds, marker=marker, markersize=4, label=label)
        if name in projections:
            ends, projected = [chars[-1], PROJECTED_CHARS], projections[name]
            least, most = [seconds[-1], projected.least], [seconds[-1], projected.most]
            axes.plot(ends, [seconds[-1], projected.seconds], ":", color=line.get_color())
            axes.fill_between(ends, least, most, color=line.get_color(), alpha=0.12, linewidth=0)
    title = "Training to threshold 2: measured (solid), and projected to 30 million (dotted)"
    axes.set_title(title, loc="left", fontsize=11)
    notes = "\n".join(textwrap.fill(note, 125) for note in (THRESHOLD_NOTE, PROJECTIONS_ASSUME))
    figure.supxlabel(notes, x=0.01, ha="left", fontsize=8.5, color="#444444")
    axes.set(xlabel="characters", ylabel="CPU seconds")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:,.10g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    write_atomically(path, picture.getvalue())
