"""Which configs have a binary in Triton's cache, so that a later search can favour them.

It lies in that cache, and goes when the cache is emptied. It is only a hint: every binary is still asked of Triton.
"""

import contextlib
import json
from pathlib import Path

from blocktune.configs.paths import digest
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import current_versions
from blocktune.tuner.workers.pool import family


def note_compiled(jobs: str, problem: Problem, config: Config, gpu: Gpu) -> None:
    """A file for each binary, so that any number of processes can add theirs, and none is listed twice."""
    path = _folder(jobs, problem, gpu) / digest(config.binary)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not (path.exists() and path.stat().st_size):  # A full disk may have left it empty.
            path.write_text(json.dumps(config.as_dict()), encoding="utf-8")


def compiled_before(jobs: str, problem: Problem, gpu: Gpu) -> list[Config]:
    configs = []
    for path in _folder(jobs, problem, gpu).glob("*"):
        with contextlib.suppress(OSError, ValueError):
            configs.append(Config.from_dict(json.loads(path.read_bytes())))
    return configs


def _folder(jobs: str, problem: Problem, gpu: Gpu) -> Path:
    from triton import knobs  # Imported late, as for the versions.

    return Path(knobs.cache.dir, "blocktune", digest((jobs, family(problem), gpu.arch, current_versions())))
