"""Stores the times of `blocktune bench`, in one file of JSON lines for each GPU."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from blocktune.configs.paths import folder_name, home, writing
from blocktune.configs.records import is_time, stored_gpu
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Versions, operation_named
from blocktune.results.store.jsonl import append_line, content_of, fields_of, json_line, parsed_lines, surround


@dataclass(frozen=True)
class BenchmarkRecord:
    problem: BaseProblem
    gpu: Gpu
    versions: Versions
    us: dict[str, float]  # by the implementation's name
    imprecise: dict[str, str] = field(default_factory=dict)  # how a timed baseline fails our check
    task: str = ""  # the leaderboard task whose function was timed in place of `gemm`

    def as_dict(self) -> dict[str, Any]:
        setting = {"problem": self.problem.as_dict(), "gpu": asdict(self.gpu), "task": self.task}
        return setting | {"us": self.us, "imprecise": self.imprecise} | self.versions._asdict()

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "BenchmarkRecord":
        """Parses a stored line, which a person may have edited. `parsed_lines` skips it if this raises."""
        times = dict(stored["us"])
        if not times or not all(map(is_time, times.values())):
            raise InputError(f"us is {times!r}, expected a positive number for each implementation.")
        problem, gpu = operation_named().parse_problem(stored["problem"]), stored_gpu(stored["gpu"])
        versions = Versions(str(stored["triton"]), str(stored["kernel"]))
        return cls(problem, gpu, versions, times, dict(stored["imprecise"]), str(stored["task"]))


def benchmarks_path(gpu: Gpu) -> Path:
    return home() / "contests" / f"{folder_name(gpu.name)}.jsonl"


def append_benchmark(record: BenchmarkRecord) -> None:
    append_line(benchmarks_path(record.gpu), json_line(record.as_dict()))


def merge_benchmarks(records: Sequence[BenchmarkRecord]) -> int:
    """Adds the records that this store lacks, before its own, which so stay the latest. Returns how many."""
    by_file: dict[Path, dict[bytes, BenchmarkRecord]] = defaultdict(dict)
    for record in records:
        by_file[benchmarks_path(record.gpu)][json_line(record.as_dict())] = record
    added = 0
    for path, theirs in by_file.items():
        with writing(path):
            content = content_of(path) if path.exists() else b""
            ours = {json_line(record.as_dict()) for record in parsed_benchmarks(content, path)}
            if new := [line for line in theirs if line not in ours]:
                surround(path, content, new)
        added += len(new)
    return added


def every_benchmark(unread: list[Path] | None = None) -> list[BenchmarkRecord]:
    """Reads the records of all GPUs, with each GPU's oldest first."""
    paths = sorted(home().glob("contests/*.jsonl"))
    return [record for path in paths for record in parsed_benchmarks(content_of(path), path, unread)]


def parsed_benchmarks(content: bytes, path: Path, unread: list[Path] | None = None) -> list[BenchmarkRecord]:
    return parsed_lines(content, path, lambda line: BenchmarkRecord.from_dict(fields_of(line, path)), unread)
