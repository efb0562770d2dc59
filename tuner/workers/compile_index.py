"""Records which configs have a binary in Triton's cache, so that a later search can favour them.

It lies in that cache, and goes when the cache is emptied. It is only a hint: every binary is still asked of Triton.
"""

import contextlib
import json
from pathlib import Path

from blocktune.kernels.base_types import BaseConfig, BaseProblem, digest
from blocktune.kernels.gpus import Gpu


def note_compiled(jobs: str, problem: BaseProblem, config: BaseConfig, gpu: Gpu) -> None:
    """Writes a file for the binary, so that any number of processes can add theirs, and none is listed twice."""
    path = _folder(jobs, problem, gpu) / digest(config.binary)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not (path.exists() and path.stat().st_size):  # A full disk may have left it empty.
            path.write_text(json.dumps(config.as_dict()), encoding="utf-8")


def compiled_before(jobs: str, problem: BaseProblem, gpu: Gpu) -> list[BaseConfig]:
    configs = []
    for path in _folder(jobs, problem, gpu).glob("*"):
        with contextlib.suppress(OSError, ValueError):
            configs.append(problem.op.parse_config(json.loads(path.read_bytes())))
    return configs


def _folder(jobs: str, problem: BaseProblem, gpu: Gpu) -> Path:
    from triton import knobs  # Imported late, as for the versions.

    key = jobs, problem.op.specialization(problem), gpu.arch, problem.op.versions()
    return Path(knobs.cache.dir, "blocktune", digest(key))
