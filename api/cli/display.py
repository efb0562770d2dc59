"""Tables and the progress bar. Results go to standard output, all else to standard error."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.table import Column, Table

from blocktune.kernels.base_types import BaseProblem

UNBOUNDED_WIDTH = 10_000
# Shapes that are open together end together, so the pace is taken over many of them.
PACE_SECONDS = 3600


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)) -> None:
    """Numbers stand to the right; `left` are the columns of text. A table in a pipe is never wrapped."""
    columns = (
        Column(header, justify="left" if at in left else "right", overflow="fold") for at, header in enumerate(headers)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*row)
    Console(width=None if Console().is_terminal else UNBOUNDED_WIDTH, markup=False, highlight=False).print(table)


def note(text: str) -> None:
    Console(stderr=True, markup=False, highlight=False, soft_wrap=True).print(text)


class _Bar:
    """Counts finished shapes, from which the time left follows. A lone shape's trials are counted instead."""

    def __init__(self, bar: Progress, shapes: int) -> None:
        self._bar, self._lone = bar, shapes == 1
        self._task = bar.add_task("", total=None if self._lone else shapes, best="")

    def tried(self, problem: BaseProblem, done: int, planned: int, best: float | None) -> None:
        so_far = "" if best is None else f"best {best:.1f} µs"
        self._bar.update(self._task, description=str(problem), best=so_far)
        if self._lone:
            self._bar.update(self._task, completed=done, total=max(planned, done))

    def finished(self) -> None:
        self._bar.advance(self._task, not self._lone)


@contextmanager
def search_progress(shapes: int) -> Iterator[_Bar]:
    console = Console(stderr=True)
    counts = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn(), TextColumn("left")
    columns = *counts, TextColumn("{task.description}"), TextColumn("{task.fields[best]}")
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, speed_estimate_period=PACE_SECONDS
    ) as bar:
        yield _Bar(bar, shapes)
