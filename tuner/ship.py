"""`python -m blocktune.tuner.ship` tunes this machine's card, and rewrites its shipped tables."""

import sys
from collections import defaultdict

from blocktune.configs.paths import home, replace_text
from blocktune.configs.records import MEASURED, Record
from blocktune.configs.table_file import table_text
from blocktune.configs.tables import SHIPPED, shipped_path
from blocktune.configs.weight_layouts import pinned_layout, usual_layout
from blocktune.kernels.errors import BlocktuneError, GpuError, InputError
from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.presets import TASKS
from blocktune.spaces.workloads.request import requested_problems
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.evaluators.devices import evaluator_for
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search
from blocktune.tuner.workers.pool import WorkerPool


def shipped_problems() -> list[Problem]:
    listed = requested_problems(SHIPPED / "shapes.yaml", None, None)
    return listed + [problem for task in TASKS for problem in requested_problems((), None, task)]


def ship(problems: list[Problem], evaluator: Evaluator) -> None:
    """Weights keep the layout that `prepare` gives with no table, so that no release moves them."""
    if evaluator.source != MEASURED:
        raise GpuError("Shipped tables are measured, and this machine has no GPU.")
    by_layout: dict[WeightLayout, list[Problem]] = defaultdict(list)
    for problem in problems:
        layout = usual_layout(problem, evaluator.gpu)
        if pinned_layout(problem, evaluator.gpu) != layout:
            raise InputError(f"{home()} has another layout for the weight of {problem}, expected an empty home.")
        by_layout[layout].append(problem)
    winners: dict[str, list[Record]] = defaultdict(list)
    for layout, some in by_layout.items():
        for tuned in run_search(some, SearchOptions(Space.create().with_weight_layout(layout)), evaluator):
            winners[tuned.best.problem.dtype].append(tuned.best)
    for dtype, records in winners.items():
        path = shipped_path(evaluator.gpu, dtype)
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_text(path, table_text(records))
        print(f"Wrote {len(records)} entries to {path}.")


def main() -> None:
    try:
        problems = shipped_problems()
        with WorkerPool() as workers:
            ship(problems, evaluator_for(workers, None, Space.create(), problems[0].kind))
    except BlocktuneError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
