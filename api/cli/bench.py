"""The `bench` command, which times `gemm` beside baselines, and stores and prints the times."""

import json
import statistics
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from typer import Exit, Option

from blocktune.cli import flags
from blocktune.cli.bench_experts import bench_layers
from blocktune.cli.display import note, print_table
from blocktune.cli.search import tune_with_progress
from blocktune.kernels.errors import InputError, StoreError, require_choice
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.results.store.benchmarks import BenchmarkRecord, append_benchmark
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.experts import typed_layer
from blocktune.spaces.workloads.presets import FP4_DTYPES, OTHER_SHAPE_SETS, SHAPE_SETS, TASKS
from blocktune.spaces.workloads.request import requested_problems
from blocktune.tuner.bench import EXPERT_LAYERS, OURS, Comparison

_SETS, _DTYPES = SHAPE_SETS | OTHER_SHAPE_SETS, ("fp8", *FP4_DTYPES)


def bench(
    sets: Annotated[
        list[str] | None,
        Option("--set", help=f"{', '.join(_SETS)}, or moe alone. Repeatable. Default: the first three."),
    ] = None,
    shapes: flags.Shapes = None,
    experts: flags.Experts = None,
    dtypes: Annotated[
        list[str] | None,
        Option("--dtype", help=f"{', '.join(_DTYPES)}. Repeatable. Default: fp8, or for the fp4 set all the others."),
    ] = None,
    task: Annotated[str | None, Option(help=f"Check and time a leaderboard task: {', '.join(TASKS)}.")] = None,
    tune: Annotated[bool, Option(help="Search the shapes first, resuming from the store.")] = True,
    trials: flags.Trials = None,
    as_json: flags.Json = False,
) -> None:
    """Time gemm beside cuBLAS, a tuned Triton baseline and, where installed, DeepGEMM or Humming. Or time moe.

    Example: blocktune bench --set decode
    """
    from blocktune.tuner.bench.run import bench_gemm, bench_task, measuring_evaluator
    from blocktune.tuner.options import SearchOptions
    from blocktune.tuner.workers.pool import WorkerPool

    if experts or "moe" in (sets or ()):
        if task or shapes or dtypes or set(sets or ()) - {"moe"}:
            raise InputError("Expert layers are timed alone, expected no other set, --task, --shape or --dtype.")
        layers = [*(EXPERT_LAYERS if sets else ()), *(typed_layer(sizes, None) for sizes in experts or ())]
        bench_layers(layers, tune, trials, as_json)
        return
    if task and (sets or shapes or dtypes):
        raise InputError("--task has shapes of its own, expected no --set, --shape or --dtype beside it.")
    groups = {task: requested_problems((), None, task)} if task else _groups(sets or [], shapes or [], dtypes or [])
    problems = list(dict.fromkeys(problem for group in groups.values() for problem in group))
    options = SearchOptions(Space.create(), trials)

    with WorkerPool() as workers:
        evaluator = measuring_evaluator(workers, options.space, problems)
        if tune:
            tune_with_progress(problems, options, evaluator, [])
        if task:
            running = bench_task(task, f"blocktune.tasks:{task}", workers, evaluator.gpu)
        else:
            running = bench_gemm(problems, "blocktune._gemm.dispatch:multiply", workers, evaluator.gpu)
        comparisons = []
        for comparison in running:
            comparisons.append(comparison)
            times = ", ".join(f"{name} {us:.1f} µs" for name, us in sorted(comparison.us.items()))
            note(f"{comparison.problem}: {times or 'checked'}")
            _store(comparison, evaluator.gpu, task or "")

    by_group = {name: [c for c in comparisons if c.problem in group] for name, group in groups.items()}
    if len(groups) > 1 and len({problem.dtype for problem in problems}) == 1:
        by_group["all"] = comparisons
    if as_json:
        _print_json(evaluator.gpu.name, comparisons, by_group, bool(task))
    else:
        print(f"{evaluator.gpu.name}, Triton {GEMM.versions().triton}; µs")
        _print_by_format(comparisons, by_group, bool(task))
        if sustained := _sustained(comparisons):
            print("\nSustained, with no rests between the timings:")
            _print_by_format(sustained, {name: _sustained(group) for name, group in by_group.items()}, False)
    if any(comparison.outside for comparison in comparisons):
        note("Some elements are outside the task's tolerance.")
        raise Exit(1)


def _store(result: Comparison, gpu: Gpu, task: str) -> None:
    """Stores the times for `blocktune report`, unless the answer was wrong."""
    if result.us and not result.outside:
        try:
            append_benchmark(BenchmarkRecord(result.problem, gpu, GEMM.versions(), result.us, result.imprecise, task))
        except StoreError as error:
            note(f"Warning: These times are not stored. {error}")


def _groups(sets: list[str], shapes: list[str], dtypes: list[str]) -> dict[str, list[Problem]]:
    """Returns the problems of each set and dtype. FP4 weights are prepared, as Humming's are."""
    for name in sets:
        require_choice("set", name, (*_SETS, "moe"))
    for dtype in dtypes:
        require_choice("dtype", dtype, _DTYPES)
    listed: dict[str, Any] = {name: _SETS[name] for name in sets or (() if shapes else SHAPE_SETS)}
    listed |= {"given": shapes} if shapes else {}
    return {
        name if dtype == "fp8" else f"{name} {dtype}": requested_problems(found, dtype, None, prepared=dtype != "fp8")
        for name, found in listed.items()
        for dtype in dtypes or (FP4_DTYPES if name == "fp4" else ["fp8"])
    }


def _sustained(comparisons: Sequence[Comparison]) -> list[Comparison]:
    return [Comparison(each.problem, each.sustained_us) for each in comparisons if each.sustained_us]


def _geometric_means(comparisons: Sequence[Comparison]) -> dict[str, dict[str, float]]:
    """Returns each implementation's mean time, and our speedup over it, on the shapes that it ran."""
    means = {}
    for name in dict.fromkeys(name for comparison in comparisons for name in comparison.us):
        ran = [comparison.us for comparison in comparisons if name in comparison.us]
        speedup = statistics.geometric_mean(us[name] / us[OURS] for us in ran)
        means[name] = {"us": statistics.geometric_mean(us[name] for us in ran), "speedup": speedup, "shapes": len(ran)}
    return means


def _print_json(gpu: str, results: Sequence[Comparison], groups: Mapping[str, list[Comparison]], checked: bool) -> None:
    keys = "us", "sustained_us", "left_out", "imprecise", *["outside"] * checked
    shapes = [{"shape": c.problem.shape, "dtype": c.problem.dtype} | {k: getattr(c, k) for k in keys} for c in results]
    means = {name: _geometric_means(group) for name, group in groups.items()}
    sustained = {name: _geometric_means(some) for name, group in groups.items() if (some := _sustained(group))}
    figures = {"shapes": shapes, "means": means, "sustained_means": sustained}
    print(json.dumps({"gpu": gpu, **GEMM.versions()._asdict(), **figures}, indent=2))


def _print_by_format(comparisons: Sequence[Comparison], groups: Mapping[str, list[Comparison]], checked: bool) -> None:
    """FP8 and FP4 have different baselines, which together are too many for one table."""
    for is_fp8 in (True, False):
        if some := [comparison for comparison in comparisons if (comparison.problem.dtype == "fp8") == is_fp8]:
            _print_tables(some, {name: group for name, group in groups.items() if group and group[0] in some}, checked)


def _print_tables(comparisons: Sequence[Comparison], groups: Mapping[str, list[Comparison]], checked: bool) -> None:
    names = sorted(_geometric_means(comparisons), key=lambda name: (name != OURS, name))

    def shape_cells(comparison: Comparison) -> list[str]:
        times = (f"{comparison.us[name]:.1f}" if name in comparison.us else "-" for name in names)
        dtype = "" if comparison.problem.dtype == "fp8" else f" {comparison.problem.dtype}"
        return [",".join(map(str, comparison.problem.shape)) + dtype, *times, *[str(comparison.outside)] * checked]

    def mean_cells(group: str) -> list[str]:
        means = _geometric_means(groups[group])
        ratios = {name: "" if name == OURS else f" ({mean['speedup']:.2f}x)" for name, mean in means.items()}
        return [group, *(f"{means[name]['us']:.1f}{ratios[name]}" if name in means else "-" for name in names)]

    print()
    print_table(["m,n,k", *names, *["elements outside"] * checked], map(shape_cells, comparisons))
    print("\nGeometric means, and our speed over each:\n")
    print_table(["set", *names], map(mean_cells, groups))
    for comparison in comparisons:
        for name, reason in comparison.left_out.items():
            note(f"{name} is left out of {comparison.problem}: {reason}")
        for name, reason in comparison.imprecise.items():
            note(f"{name} is timed on {comparison.problem}, though by our check {reason}")
