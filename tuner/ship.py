"""`python -m blocktune.tuner.ship [OPERATION...]` tunes this machine's GPU, and rewrites its shipped tables."""

import os
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from blocktune.configs.paths import home, replace_text
from blocktune.configs.records import MEASURED, Record
from blocktune.configs.table_file import table_text
from blocktune.configs.tables import SHIPPED, SHIPPED_VARIABLE, pinned_layout, shipped_path
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import BlocktuneError, GpuError, InputError
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.experts import DEFAULT_TOKENS
from blocktune.spaces.workloads.presets import TASKS
from blocktune.spaces.workloads.request import requested_problems
from blocktune.tuner.bench import EXPERT_LAYERS
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.evaluators.devices import evaluator_for
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search
from blocktune.tuner.workers.pool import WorkerPool

# The benchmark's, and gpt-oss-20b's.
SHIPPED_LAYERS = (*EXPERT_LAYERS, replace(EXPERT_LAYERS[-1], experts=32))


def shipped_problems() -> list[BaseProblem]:
    listed = requested_problems(SHIPPED / "shapes.yaml", None, None)
    tasks = [problem for task in TASKS for problem in requested_problems((), None, task)]
    return [*listed, *tasks, *(p for layer in SHIPPED_LAYERS for m in DEFAULT_TOKENS for p in layer.problems(m))]


def ship(problems: list[BaseProblem], evaluator: Evaluator) -> None:
    """Tunes the problems and writes their tables. Weights keep `prepare`'s default layout, so no release changes it."""
    if evaluator.source != MEASURED:
        raise GpuError("Shipped tables are measured, and this machine has no GPU.")
    by_layout: dict[Any, list[BaseProblem]] = defaultdict(list)
    for problem in problems:
        layout = problem.op.weight_layout(problem, evaluator.gpu)
        if pinned_layout(problem, evaluator.gpu) != layout:
            raise InputError(f"{home()} has another layout for the weight of {problem}, expected an empty home.")
        by_layout[problem.op, layout].append(problem)
    folder = Path(os.environ.get(SHIPPED_VARIABLE) or SHIPPED).expanduser()
    winners: dict[Path, list[Record]] = defaultdict(list)
    for (op, layout), some in by_layout.items():
        for tuned in run_search(some, SearchOptions(Space(op).with_weight_layout(layout)), evaluator):
            winners[shipped_path(folder, tuned.best.problem, evaluator.gpu)].append(tuned.best)
    for path, records in winners.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_text(path, table_text(records))
        print(f"Wrote {len(records)} entries to {path}.")


def main(names: Sequence[str]) -> None:
    try:
        problems = [problem for problem in shipped_problems() if problem.op.name in names or not names]
        if not problems:
            raise InputError(f"No shipped table is of {', '.join(names)}, expected gemm or grouped_gemm.")
        with WorkerPool() as workers:
            ship(problems, evaluator_for(workers, None, Space(problems[0].op), problems[0].kind))
    except BlocktuneError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main(sys.argv[1:])
