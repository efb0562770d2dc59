"""Logs the problems that a running program sends to `gemm`, into a CSV file that `--shapes` reads."""

import csv
import fcntl
import logging
import os
from functools import cache
from pathlib import Path

from blocktune.kernels.problem import PROBLEM_FIELDS, Problem

RECORD_VARIABLE = "BLOCKTUNE_RECORD"
log = logging.getLogger("blocktune")


def record(problem: Problem) -> None:
    if path := os.environ.get(RECORD_VARIABLE):
        _append(problem, path)


@cache
def _append(problem: Problem, path: str) -> None:
    """Once for each problem. A server's ranks may share the file, and none may fail for its sake."""
    try:
        with Path(path).expanduser().open("a", newline="", encoding="utf-8") as stream:
            fcntl.flock(stream, fcntl.LOCK_EX)
            header = [] if stream.seek(0, os.SEEK_END) else [PROBLEM_FIELDS]
            csv.writer(stream, lineterminator="\n").writerows([*header, problem.as_dict().values()])
    except OSError as error:
        _warn(path, error.strerror)


@cache
def _warn(path: str, cause: str) -> None:
    log.warning("Cannot record shapes in %s: %s.", path, cause)
