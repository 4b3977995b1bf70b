"""Draw the tables under a verdict."""

from rich.table import Table
from rich.text import Text

from bpekata.app.report_tables import ReportTable


def rounds(table: ReportTable) -> Table:
    grid = Table.grid(padding=(0, 2))
    for _ in range(len(table.headings) + 1):
        grid.add_column(overflow="fold")
    grid.add_row(*table.headings, style="dim")
    for row in table.rows:
        texts = [cell.text for cell in row.cells]
        if row.is_wrong:
            grid.add_row(*texts[:-1], Text(texts[-1], "red"), Text("←", "bold red"))
        else:
            grid.add_row(*texts, style="red" if row.is_yours else None)
    return grid


def timings(table: ReportTable) -> list[Table | Text]:
    grid = Table(table.headings[0], box=None, header_style="dim", pad_edge=False)
    for heading in table.headings[1:]:
        grid.add_column(heading, justify="right", no_wrap=True)
    for row in table.rows:
        grid.add_row(*(cell.text for cell in row.cells))
    return [grid, Text(table.note, "dim")]
