"""`python -m blocktune.tuner.ship` tunes this machine's card, and rewrites its shipped tables."""

import sys
from collections import defaultdict

from blocktune.configs.home import home, replace_text
from blocktune.configs.records import MEASURED, Record
from blocktune.configs.shipped_tables import SHIPPED, shipped_path
from blocktune.configs.tables import table_text
from blocktune.configs.weight_layouts import settled_layout, usual_layout
from blocktune.kernels.config import WeightLayout
from blocktune.kernels.errors import BlocktuneError, GpuError, InputError
from blocktune.kernels.problem import Problem
from blocktune.spaces.shape_sets import TASKS
from blocktune.spaces.space import Space
from blocktune.spaces.workloads import requested_problems
from blocktune.tuner.devices import judge_for
from blocktune.tuner.judge import Judge
from blocktune.tuner.options import Options
from blocktune.tuner.run import run_search
from blocktune.tuner.workshop import Workshop


def shipped_problems() -> list[Problem]:
    listed = requested_problems(SHIPPED / "shapes.yaml", None, None)
    return listed + [problem for task in TASKS for problem in requested_problems((), None, task)]


def ship(problems: list[Problem], judge: Judge) -> None:
    """Weights keep the layout that `prepare` gives with no table, so that no release moves them."""
    if judge.source != MEASURED:
        raise GpuError("Shipped tables are measured, and this machine has no GPU.")
    by_layout: dict[WeightLayout, list[Problem]] = defaultdict(list)
    for problem in problems:
        layout = usual_layout(problem, judge.gpu)
        if settled_layout(problem, judge.gpu) != layout:
            raise InputError(f"{home()} has another layout for the weight of {problem}, expected an empty home.")
        by_layout[layout].append(problem)
    winners: dict[str, list[Record]] = defaultdict(list)
    for layout, some in by_layout.items():
        for tuned in run_search(some, Options(Space.of().with_weight_layout(layout)), judge):
            winners[tuned.best.problem.dtype].append(tuned.best)
    for dtype, records in winners.items():
        path = shipped_path(judge.gpu, dtype)
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_text(path, table_text(records))
        print(f"Wrote {len(records)} entries to {path}.")


def main() -> None:
    try:
        problems = shipped_problems()
        with Workshop() as workshop:
            ship(problems, judge_for(workshop, None, Space.of(), problems[0].kind))
    except BlocktuneError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
