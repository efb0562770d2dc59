"""Logs the problems that a running program sends to `gemm`, into a CSV file that `--shapes` reads."""

import logging
import os
from functools import cache, lru_cache
from pathlib import Path

from filelock import FileLock

from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.problem import LATER_SETTINGS, PROBLEM_FIELDS, Problem
from blocktune.spaces.text_file import read_text
from blocktune.spaces.workloads.csv_reader import csv_rows, last_header
from blocktune.spaces.workloads.files import YAML_SUFFIXES
from blocktune.spaces.workloads.shapes import workload_of

RECORD_VARIABLE = "BLOCKTUNE_RECORD"
log = logging.getLogger("blocktune")
_warned: set[str] = set()


def record(problem: Problem) -> None:
    if path := os.environ.get(RECORD_VARIABLE):
        _record_once(problem, path)


@cache
def _record_once(problem: Problem, path: str) -> None:
    """Appends the problem, or warns once for the file, since no server may fail for its sake."""
    try:
        _append(problem, Path(path).expanduser())
    # filelock raises a RuntimeError on a file system without locks.
    except (OSError, InputError, RuntimeError) as error:
        if path not in _warned:
            _warned.add(path)
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            log.warning("Cannot record %s in %s: %s", problem, path, cause)


def _append(problem: Problem, path: Path) -> None:
    if path.suffix.lower() in YAML_SUFFIXES or (path.exists() and not path.is_file()):
        raise InputError("it is no CSV file.")
    # A server's ranks may share the file.
    with path.open("a+b", buffering=0) as stream, FileLock(path.with_name(f".{path.name}.lock")):
        size = stream.seek(0, os.SEEK_END)
        start, end = os.pread(stream.fileno(), 4096, 0), os.pread(stream.fileno(), 1, max(size - 1, 0))
        if size < 4096 and not start.strip(b"\xef\xbb\xbf \t\r\n"):
            lines = [",".join(PROBLEM_FIELDS), _row(problem, list(PROBLEM_FIELDS), ",")]
        else:
            lines = [*([] if end in b"\r\n" else [""]), _row(problem, *_header(path, start))]
        content = "".join(line + ("\r\n" if b"\r\n" in start else "\n") for line in lines).encode()
        # A row that was cut short could read as another shape.
        if stream.write(content) < len(content):
            stream.truncate(size)
            raise InputError("the disk is full.")


@lru_cache(maxsize=8)
def _header(path: Path, start: bytes) -> tuple[list[str], str]:
    """Returns the file's columns and delimiter. A long file is read again only if its first bytes have changed."""
    text = read_text(path, "shape file")
    if not text.encode("ascii", "ignore").startswith(start.decode("ascii", "ignore").encode()):
        raise InputError("it is compressed or in UTF-16, expected plain UTF-8.")
    next(csv_rows(text), None)  # This raises for a file that holds something else.
    columns, delimiter = last_header(text)
    if "us" in columns:
        raise InputError("it holds results, expected a list of shapes.")
    return columns, delimiter


def _row(problem: Problem, columns: list[str], delimiter: str) -> str:
    """Returns the problem's line under these columns, if it reads back as that problem."""
    if problem.simpler and LATER_SETTINGS.keys().isdisjoint(columns):
        problem = problem.simpler  # The file is from before these settings, and `lookup` serves this one's winner.
    values = problem.as_dict() | {"b": problem.batch, "shape": "x".join(map(str, problem.shape))}
    cells = [str(values.get(name, "-" if delimiter == " " else "")) for name in columns]
    stored = workload_of(dict(zip(columns, cells, strict=True)), "").problem().as_dict()
    if lost := [name for name, value in problem.as_dict().items() if value != stored[name]]:
        raise InputError(f"it has no column {lost[0]}, expected a new file or one with a column for each setting.")
    return delimiter.join(cells)
