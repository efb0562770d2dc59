"""Prints tables to standard output, and notes and the progress bar to standard error."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from blocktune.kernels.base_types import BaseProblem

MAX_WIDTH = 100
# Shapes that are tuned together finish together, so the time left is estimated over a long window.
ETA_SECONDS = 3600


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)) -> None:
    """Prints a table that fits the output's width. Cells wrap at spaces only, so no figure or name is cut.

    The columns in `left` are aligned to the left. A row's cells beyond the headers are printed on lines below it.
    """
    body = list(rows)
    columns = [[header, *(row[at] for row in body)] for at, header in enumerate(headers)]
    widths = [max(map(len, column)) for column in columns]
    longest_words = [max(len(word) for cell in column for word in cell.split()) for column in columns]
    for _ in range(sum(widths) + 2 * (len(widths) - 1) - _width()):
        if shrinkable := [at for at, width in enumerate(widths) if width > longest_words[at]]:
            widths[max(shrinkable, key=widths.__getitem__)] -= 1
    line = "  ".join(f"{{:{'<' if at in left else '>'}{width}}}" for at, width in enumerate(widths))
    for row in (headers, ["-" * width for width in widths], *body):
        for parts in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
            print(line.format(*parts).rstrip())
        for detail in row[len(headers) :]:
            print_wrapped(detail, indent="    ")


def print_wrapped(text: str, indent: str = "") -> None:
    for line in _wrapped(text, _width() - len(indent)):
        print(indent + line)


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 1), break_long_words=False, break_on_hyphens=False)


def _width() -> int:
    return min(MAX_WIDTH, shutil.get_terminal_size().columns) if sys.stdout.isatty() else MAX_WIDTH


def note(text: str) -> None:
    Console(stderr=True, markup=False, highlight=False, soft_wrap=True).print(text)


class _Bar:
    """Shows progress in finished shapes, or in trials if there is only one shape."""

    def __init__(self, bar: Progress, shapes: int) -> None:
        self._bar, self._single = bar, shapes == 1
        self._task = bar.add_task("", total=None if self._single else shapes, best="")

    def tried(self, problem: BaseProblem, done: int, planned: int, best: float | None) -> None:
        so_far = "" if best is None else f"best {best:.1f} µs"
        self._bar.update(self._task, description=str(problem), best=so_far)
        if self._single:
            self._bar.update(self._task, completed=done, total=max(planned, done))

    def finished(self) -> None:
        self._bar.advance(self._task, not self._single)


@contextmanager
def search_progress(shapes: int) -> Iterator[_Bar]:
    console = Console(stderr=True)
    counts = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn(), TextColumn("left")
    columns = *counts, TextColumn("{task.description}"), TextColumn("{task.fields[best]}")
    off = not console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=off, speed_estimate_period=ETA_SECONDS) as bar:
        yield _Bar(bar, shapes)
