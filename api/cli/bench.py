"""`blocktune bench`."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from blocktune.cli.display import note, print_table
from blocktune.cli.options import Json, Shapes, Trials
from blocktune.cli.search import tune_with_progress
from blocktune.kernels.errors import GpuError, InputError, require_choice
from blocktune.kernels.versions import current_versions
from blocktune.spaces.space import Space
from blocktune.spaces.workloads import SHAPE_SETS, TASKS, problems_of, requested_problems

if TYPE_CHECKING:
    from blocktune.tuner.bench import Contest


def bench(
    sets: Annotated[
        list[str] | None, Option("--set", help=f"{', '.join(SHAPE_SETS)}. Repeatable. Default: all.")
    ] = None,
    shapes: Shapes = None,
    task: Annotated[str | None, Option(help=f"Check and time a leaderboard task: {', '.join(TASKS)}.")] = None,
    tune: Annotated[bool, Option(help="Search the shapes first, resuming from the store.")] = True,
    trials: Trials = None,
    as_json: Json = False,
) -> None:
    """Time FP8 gemm beside cuBLAS, vLLM's design and, where installed, DeepGEMM.

    Example: blocktune bench --set decode
    """
    from blocktune.tuner.bench import bench_gemm, bench_task
    from blocktune.tuner.measuring import MeasuringJudge
    from blocktune.tuner.run import Options, judge_for, require_tunable
    from blocktune.tuner.workshop import Workshop

    if task and (sets or shapes):
        raise InputError("--task has shapes of its own, expected no --set or --shape beside it.")
    for name in sets or ():
        require_choice("set", name, SHAPE_SETS)
    groups = {name: problems_of(SHAPE_SETS[name], "fp8") for name in sets or (() if shapes or task else SHAPE_SETS)}
    if shapes or task:
        groups[task or "given"] = requested_problems(shapes or (), None, task)
    problems = list(dict.fromkeys(problem for group in groups.values() for problem in group))
    options = Options(Space.of(), trials)

    with Workshop() as workshop:
        judge = judge_for(workshop, None, options.space, problems[0].kind)
        if not isinstance(judge, MeasuringJudge):
            raise GpuError("blocktune bench needs a GPU, and this machine has none.")
        for problem in problems:
            require_tunable(problem, judge.gpu)
        if tune:
            tune_with_progress(problems, options, judge, [])
        if task:
            running = bench_task(task, f"blocktune.tasks:{task}", workshop, judge.gpu)
        else:
            running = bench_gemm(problems, workshop, judge.gpu)
        contests = []
        for contest in running:
            contests.append(contest)
            times = ", ".join(f"{name} {us:.1f} µs" for name, us in sorted(contest.us.items()))
            note(f"{contest.problem}: {times or 'checked'}")

    by_group = {name: [contest for contest in contests if contest.problem in group] for name, group in groups.items()}
    if len(groups) > 1:
        by_group["all"] = contests
    (_print_json if as_json else _print_tables)(judge.gpu.name, contests, by_group, bool(task))
    if any(contest.outside for contest in contests):
        note("Some elements are outside the task's tolerance.")
        raise Exit(1)


def _print_json(gpu: str, contests: Sequence["Contest"], groups: Mapping[str, list["Contest"]], checked: bool) -> None:
    from blocktune.tuner.bench import geometric_means

    shapes = [
        {"shape": c.problem.shape, "us": c.us, "left_out": c.left_out} | ({"outside": c.outside} if checked else {})
        for c in contests
    ]
    means = {name: geometric_means(group) for name, group in groups.items()}
    print(json.dumps({"gpu": gpu, **current_versions()._asdict(), "shapes": shapes, "means": means}, indent=2))


def _print_tables(
    gpu: str, contests: Sequence["Contest"], groups: Mapping[str, list["Contest"]], checked: bool
) -> None:
    from blocktune.tuner.bench import OURS, geometric_means

    names = sorted(geometric_means(contests), key=lambda name: (name != OURS, name))

    def shape_cells(contest: "Contest") -> list[str]:
        times = (f"{contest.us[name]:.1f}" if name in contest.us else "-" for name in names)
        return [",".join(map(str, contest.problem.shape)), *times, *[str(contest.outside)] * checked]

    def mean_cells(group: str) -> list[str]:
        means = geometric_means(groups[group])
        ratios = {name: "" if name == OURS else f" ({mean['speedup']:.2f}x)" for name, mean in means.items()}
        return [group, *(f"{means[name]['us']:.1f}{ratios[name]}" if name in means else "-" for name in names)]

    print(f"{gpu}, Triton {current_versions().triton}; µs\n")
    print_table(["m,n,k", *names, *["elements outside"] * checked], map(shape_cells, contests))
    print("\nGeometric means, and our speed over each:\n")
    print_table(["set", *names], map(mean_cells, groups))
    for contest in contests:
        for name, reason in contest.left_out.items():
            note(f"{name} is left out of {contest.problem}: {reason}")
