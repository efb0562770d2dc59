"""Tables and the progress bar. Results go to standard output, all else to standard error."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column, Table

from blocktune.kernels.problem import Problem

if TYPE_CHECKING:
    from blocktune.tuner.tune import Progress as Report

UNBOUNDED_WIDTH = 10_000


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


@contextmanager
def trial_progress(problems: Sequence[Problem]) -> Iterator["Report"]:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TextColumn("{task.fields[best]}")
    with Progress(
        *columns, TimeElapsedColumn(), console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=None, best="")

        def report(problem: Problem, done: int, planned: int, best: float | None) -> None:
            place = f"({problems.index(problem) + 1} of {len(problems)}) " if problems[1:] else ""
            so_far = "" if best is None else f"best {best:.1f} µs"
            bar.update(task, description=f"{place}{problem}", completed=done, total=max(planned, done), best=so_far)

        yield report
