"""The commands that answer a question with no GPU and store nothing: `space`, `shapes` and `replay`."""

import csv
import io
import json
import statistics
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from blocktune._problems import asked_problems, asked_workloads
from blocktune.cli import flags
from blocktune.cli.display import print_table, print_wrapped
from blocktune.configs.tables import gpu_named
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.aliases import problems_in
from blocktune.kernels.gemm.config import AXES
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS, Problem
from blocktune.kernels.gemm.space import axes_without_effect
from blocktune.spaces.encoding import normalized
from blocktune.spaces.space import Space
from blocktune.spaces.values import escaped
from blocktune.spaces.workloads.shapes import GROUPED, GROUPED_SETTINGS, parse_shape


@flags.with_problem_flags
def space(
    shape: Annotated[str | None, Option(metavar="M,N,K", help=flags.SHAPE_HELP)] = None,
    experts: Annotated[str | None, Option(metavar="E,T,H,I", help="An expert layer, in place of a shape.")] = None,
    ep: flags.ExpertParallel = None,
    m: Annotated[int | None, Option("--m", help="The tokens of that layer.")] = None,
    dtype: flags.Dtype = "fp8",
    file: flags.SpaceFile = None,
    gpu: flags.GpuName = None,
    as_json: flags.Json = False,
    **settings: Any,
) -> None:
    """Show the axes, how many points are legal, and why the others are not.

    Example: blocktune space --shape 16,7168,2048 --dtype fp8
    """
    device, chosen = gpu_named(gpu), Space.create(file)
    if shape is not None and (experts, ep, m) == (None, None, None):
        problems = problems_in(chosen.given, [Problem.create(*parse_shape(shape), dtype, **settings)])
    elif shape is None and experts is not None and m is not None:
        problems = asked_problems((), dtype, None, experts=experts, ep=ep, m=m, **settings)
        chosen = replace(chosen, op=problems[0].op)
    else:
        raise InputError("Expected either --shape, or --experts with --m.")
    each = [chosen.points(problem, device) for problem in problems]
    legal = tuple(config for points in each for config in points.legal)
    no_effect = axes_without_effect(chosen.buildable(problems[0].kind, device).legal, chosen.given, problems[0], device)
    values = {axis: sorted({getattr(config, axis) for config in legal}) for axis in AXES}
    coordinates = {axis: normalized(values[axis]).tolist() for axis in AXES}
    rejected = dict(sum((points.rejected for points in each), Counter[str]()).most_common())
    advice = [chosen.why_empty(problem, device) for problem, own in zip(problems, each, strict=True) if not own.legal]
    if as_json:
        summary = {
            "legal": len(legal),
            "rejected": rejected,
            "axes": {axis: {"values": values[axis], "normalized": coordinates[axis]} for axis in AXES},
            "no_effect": no_effect,
            "advice": advice,
            "problems": [problem.as_dict() for problem in problems],
            "gpu": device.name,
        }
        print(json.dumps(summary, indent=2))
        return

    def cells(axis: str) -> list[str]:
        if axis in no_effect:
            return [axis, "no effect here", ""]
        return [axis, ", ".join(map(str, values[axis])), ", ".join(f"{at:.2g}" for at in coordinates[axis])]

    named = " and ".join(map(str, problems))
    print_wrapped(f"{named} on {device.name}: {len(legal)} legal points, {sum(rejected.values())} rejected")
    print()
    if legal:
        print_table(
            ("axis", "legal values", "normalized"), map(cells, dict.fromkeys([*AXES, *no_effect])), left=(0, 1, 2)
        )
        print()
    if rejected:
        print_table(("rejected", "because"), ([str(count), reason] for reason, count in rejected.items()), left=(1,))
    for sentence in advice:
        print_wrapped(sentence)


@flags.with_problem_flags
def shapes(
    shapes: flags.Shapes = None,
    files: flags.ShapeFiles = None,
    model: flags.Model = None,
    tp: flags.TensorParallel = None,
    experts: flags.Experts = None,
    ep: flags.ExpertParallel = None,
    m: flags.Tokens = None,
    form: flags.Form = None,
    dtype: Annotated[str | None, Option(help=f"{flags.DTYPE_HELP} Default: the file's or the model's.")] = None,
    **settings: Any,
) -> None:
    """List the shapes of a file, a model or an expert layer, as CSV that --shapes reads.

    Example: blocktune shapes --model deepseek-ai/DeepSeek-V3 --tp 8 --m 1,16,128
    """
    sources = [*(shapes or ()), *(files or ())]
    request = {"model": model, "tp": tp, "experts": experts, "ep": ep, "m": m, "form": form, **settings}
    workloads = asked_workloads(sources, dtype, None, **request)
    rows = [{"op": GROUPED, **each.settings} if each.is_grouped else each.settings for each in workloads]
    # A setting that no source states gets no column, so that a flag can still set it when the list is read back.
    stated = [name for name in (*PROBLEM_FIELDS, "op", *GROUPED_SETTINGS) if any(name in row for row in rows)]
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(["layer", "m", "n", "k", *stated])
    for workload, row in zip(workloads, rows, strict=True):
        writer.writerow([escaped(workload.layer), *workload.shape, *map(row.get, stated)])
    # UTF-8 in any locale, since this is a file's content.
    echo(table.getvalue().encode(errors="replace"), nl=False)


def replay(
    landscape: Annotated[Path, Argument(help="CSV, gzipped or not, with m, n, k, any axes and us.")],
    learn: Annotated[Path | None, Option(metavar="FILE", help="Fit the prior to this landscape first.")] = None,
    hold_out: Annotated[bool, Option("--hold-out", help="Fit a prior for each n,k to the other ones.")] = False,
    sampler: flags.Sampler = None,
    trials: Annotated[int | None, Option(help="Trials for each shape. Default: stop as a search does.")] = None,
    seed: flags.Seed = 0,
    gpu: Annotated[str | None, Option(help="The GPU that was timed. Default: the file's, or else h100.")] = None,
    as_json: flags.Json = False,
) -> None:
    """Run a sampler on recorded times, and report the share of the best speed that it finds.

    Example: blocktune replay trials.csv --sampler tpe --trials 32
    """
    from blocktune.results.landscape import read_landscapes
    from blocktune.tuner import replay as replaying
    from blocktune.tuner.learn import fit_prior
    from blocktune.tuner.options import SearchOptions

    options = SearchOptions(Space.create(), trials, seed=seed, sampler=sampler)
    recorded = read_landscapes([landscape], gpu)
    training = read_landscapes([learn], gpu) if learn else recorded
    if hold_out:
        running = replaying.replay_held_out(recorded, options, training)
    else:
        running = replaying.replay(recorded, options, fit_prior(training) if learn else None)
    by_key = {result.key: result for result in running}
    results = [by_key[key] for key in recorded]
    shares, mean_trials = [r.share for r in results], statistics.fmean(r.trials for r in results)
    mean, worst = statistics.fmean(shares), min(shares)
    if as_json:
        print(json.dumps({"mean": mean, "worst": worst, "shapes": len(results), "trials": mean_trials}))
        return
    rows = ([str(r.key.problem), r.key.gpu.name, f"{r.share:.3f}", str(r.trials)] for r in results)
    print_table(["problem", "gpu", "share of the best speed", "trials"], rows, left=(0, 1))
    print(f"\nMean {mean:.3f}, worst {worst:.3f}, with {mean_trials:.1f} trials for each shape.")
