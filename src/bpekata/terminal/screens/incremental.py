"""The screens of `trace --incremental`, under the names that kata 8's reference uses."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from bpekata.app.results import Entry, IncrementalRound, Pop
from bpekata.notation import show_pair
from bpekata.terminal.screens.trace import block, heading, short
from bpekata.text import plural

_WIDTH = 72  # of the linked list
_LISTED = 6  # items in a row
_LINKS_BEFORE = 2


def one_round(number: int, step: IncrementalRound) -> RenderableType:
    changes = [f"{show_pair(pair)} {old:,}→{new:,}" for pair, old, new in step.changes[:_LISTED]]
    pops = [_pop(each) for each in step.pops[-_LISTED:]]
    if earlier := len(step.pops) - len(pops):
        pops.insert(0, f"… {earlier:,} more that were stale")
    rows: dict[str, Text | str] = {
        "pop": "\n".join(pops),
        "merge at": _listed([*map(str, step.merged_at[:_LISTED])], len(step.merged_at), ", "),
        **_links(step),
        "counts": _listed(changes, len(step.changes)),
        "push": _listed([*map(_entry, step.pushed[:_LISTED])], len(step.pushed)),
        "heap": _listed([*map(_entry, step.heap[:_LISTED])], step.heap_size),
        "work": f"{plural(step.work.incremental, 'pair update')};"
        f" a recount would make {step.work.naive:,}",
    }
    return block(heading(number, step.pair), rows)


def total_work(last: IncrementalRound) -> str:
    naive, incremental = last.total_work
    total = f"In all, {incremental:,} pair updates; recounting would have made {naive:,}."
    if naive <= incremental:
        total += " With so few merges recounting is no worse: try a longer text."
    return total


def _pop(pop: Pop) -> str:
    entry, outcome = pop
    pushed = f"{show_pair(entry.pair)}×{entry.pushed_count:,}"
    if outcome == "merged":
        return f"{pushed} is up to date, so it wins"
    state = f"is stale, now {entry.true_count:,}" if entry.is_stale else "is too rare"
    return f"{pushed} {state}: {outcome}"


def _entry(entry: Entry) -> str:
    stale = f" [stale, now {entry.true_count:,}]" if entry.is_stale else ""
    return f"{show_pair(entry.pair)}×{entry.pushed_count:,}{stale}"


def _listed(shown: Sequence[str], total: int, separator: str = "  ") -> str:
    more = [f"… {total - len(shown):,} more"] if total > len(shown) else []
    return separator.join([*shown, *more]) or "none"


def _links(step: IncrementalRound) -> dict[str, Text]:
    """Return the linked list as four rows, with a column for each token near the first merge."""
    columns = [
        [Text(cell) for cell in (str(at), short(token, 12), str(before), str(after))]
        for at, token, before, after in step.links
    ]
    widths = [max(cell.cell_len for cell in column) + 1 for column in columns]
    first = [link.position for link in step.links].index(step.merged_at[0])
    start = 0 if sum(widths) <= _WIDTH else max(first - _LINKS_BEFORE, 0)
    merged_at = set(step.merged_at)
    rows = [Text("… " if step.links[start].position else "") for _ in range(4)]
    shown = start
    while shown < len(columns) and rows[0].cell_len + widths[shown] <= _WIDTH:
        for row, cell in zip(rows, columns[shown], strict=True):
            cell.align("left", widths[shown])
            cell.stylize("bold green" if step.links[shown].position in merged_at else "")
            row.append(cell)
        shown += 1
    for row in rows:
        row.append("" if step.links[shown - 1].after == step.end else "…").rstrip()
    return dict(zip(("position", "tokens", "before", "after"), rows, strict=True))
