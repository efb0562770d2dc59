"""The times of `blocktune bench`, appended as each contest ends: one file of JSON lines for each GPU."""

import json
import logging
import math
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from blocktune.configs.home import folder_name, home, writing
from blocktune.configs.records import FORMAT_VERSION, require_format, stored_gpu
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.versions import Versions

log = logging.getLogger("blocktune")


@dataclass(frozen=True)
class ContestRecord:
    problem: Problem
    gpu: Gpu
    versions: Versions
    us: dict[str, float]  # by contender
    imprecise: dict[str, str] = field(default_factory=dict)  # peers that are timed, though they miss our check
    task: str = ""  # the leaderboard task whose function was timed in place of `gemm`

    def as_dict(self) -> dict[str, Any]:
        setting = {"problem": self.problem.as_dict(), "gpu": asdict(self.gpu), "task": self.task}
        return setting | {"us": self.us, "imprecise": self.imprecise} | self.versions._asdict()

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "ContestRecord":
        """Checks all of it, since people edit these files."""
        try:
            times = dict(stored["us"])
            if not times or not all(type(us) in (int, float) and 0 < us < math.inf for us in times.values()):
                raise InputError(f"us is {times!r}, expected a positive number for each contender.")
            problem, gpu = Problem.of(**stored["problem"]), stored_gpu(stored["gpu"])
            versions = Versions(str(stored["triton"]), str(stored["kernel"]))
            return cls(problem, gpu, versions, times, dict(stored["imprecise"]), str(stored["task"]))
        except (KeyError, TypeError) as error:
            raise InputError(f"it is malformed ({error!r}).") from error


def contests_path(gpu: Gpu) -> Path:
    return home() / "contests" / f"{folder_name(gpu.name)}.jsonl"


def append_contest(contest: ContestRecord) -> None:
    path = contests_path(contest.gpu)
    line = json.dumps({"format": FORMAT_VERSION, **contest.as_dict()}).encode() + b"\n"
    with writing(path), path.open("a+b") as stream:
        size = stream.seek(0, os.SEEK_END)
        torn = size > 0 and os.pread(stream.fileno(), 1, size - 1) != b"\n"
        stream.write(b"\n" + line if torn else line)


def every_contest() -> list[ContestRecord]:
    """Each GPU's, oldest first."""
    return [contest for path in sorted(home().glob("contests/*.jsonl")) for contest in _read(path)]


def _read(path: Path) -> Iterator[ContestRecord]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield _contest(path, json.loads(line))
        except ValueError:
            log.warning("Skipped line %d of %s: cut short or damaged.", number, path)


def _contest(path: Path, stored: object) -> ContestRecord:
    if not isinstance(stored, dict) or "format" not in stored:
        raise InputError("it is no contest.")
    try:
        require_format(stored["format"])
    except InputError as error:
        raise StoreError(f"Cannot read {path}: {error}") from error
    return ContestRecord.of(stored)
