"""The `lookup` command: the config of one problem, or how much of a model is measured."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

from typer import Option

from blocktune._problems import asked_workloads, find_operation, typed_problems
from blocktune.cli import flags
from blocktune.cli.display import print_table, print_wrapped
from blocktune.configs.lookup import Choice, choose
from blocktune.configs.records import MEASURED, NEAREST, PREDICTED
from blocktune.configs.tables import gpu_named
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.workloads.shapes import Workload, parse_shape

SOURCES = MEASURED, NEAREST, PREDICTED


@flags.with_problem_flags
def lookup(
    shape: Annotated[str | None, Option(metavar="M,N,K", help=flags.SHAPE_HELP)] = None,
    files: flags.ShapeFiles = None,
    model: flags.Model = None,
    tp: flags.TensorParallel = None,
    experts: flags.Experts = None,
    ep: flags.ExpertParallel = None,
    m: flags.Tokens = None,
    form: flags.Form = None,
    dtype: flags.DtypeOfShapes = None,
    gpu: flags.GpuName = None,
    as_json: flags.Json = False,
    op: flags.Op = None,
    fields: Annotated[str | None, Option("--problem", metavar="NAME=VALUE,...", help="A problem of that --op.")] = None,
    **settings: Any,
) -> None:
    """Show the config that gemm would use and why, or how much of a model or a shape file is measured.

    Example: blocktune lookup --shape 1024,1536,7168 --dtype fp8 --json
    """
    request: dict[str, Any] = {"model": model, "tp": tp, "experts": experts, "ep": ep, "m": m, "form": form}
    is_many = bool(files) or any(value is not None for value in request.values())
    if (shape is not None) + (fields is not None) + is_many != 1 or (is_many and op):
        raise InputError("Expected one of --shape, --model, --experts or --shapes, or --problem beside an --op.")
    if is_many:
        workloads, device = asked_workloads(files or (), dtype, None, **request, **settings), gpu_named(gpu)
        if files or model or as_json:
            _show_coverage(workloads, device, as_json)
        else:
            print("\n\n".join(_described(workload.problem(), device) for workload in workloads))
        return
    asked = fields or dict(zip("mnk", parse_shape(shape or ""), strict=True), dtype=dtype or "fp8", **settings)
    [problem], device = typed_problems(find_operation(op), asked), gpu_named(gpu)
    if as_json:
        print(json.dumps(_as_dict(problem, choose(problem, device)) | {"gpu": device.name}, indent=2))
    else:
        print(_described(problem, device))


def _described(problem: BaseProblem, gpu: Gpu) -> str:
    choice = choose(problem, gpu)
    return f"{problem} on {gpu.name}\n{choice.config}\n{choice.source}{', stale' * choice.stale}: {choice.reason}"


def _as_dict(problem: BaseProblem, choice: Choice) -> dict[str, Any]:
    return vars(choice) | {"config": choice.config.as_dict(), "problem": problem.as_dict()}


def _show_coverage(workloads: Sequence[Workload], gpu: Gpu, as_json: bool) -> None:
    found = [(workload, choose(workload.problem(), gpu)) for workload in workloads]
    total, stale = Counter(choice.source for _, choice in found), sum(choice.stale for _, choice in found)
    if as_json:
        listed = [{"layer": workload.layer} | _as_dict(workload.problem(), choice) for workload, choice in found]
        counts = {source: total[source] for source in SOURCES}
        print(json.dumps({"gpu": gpu.name, **counts, "stale": stale, "problems": listed}, indent=2))
        return
    by_weight: dict[tuple[str, str], Counter[str]] = {}
    for workload, choice in found:
        # Without m, and without is_sorted, which follows from it.
        weight = str(workload.problem()).partition(",")[2].replace(" is_sorted=False", "")
        by_weight.setdefault((workload.layer or "-", weight), Counter())[choice.source] += 1
    rows = ([*weight, *(str(counts[source]) for source in SOURCES)] for weight, counts in by_weight.items())
    print_table(("layer", "n,k and settings", *SOURCES), rows, left=(0, 1))
    print()
    summary = f"{total[MEASURED]} of {len(found)} problems ({100 * total[MEASURED] // len(found)}%) are measured"
    print_wrapped(f"{summary} on {gpu.name}{f', and {stale} have a stale config' * bool(stale)}.")
    if total[MEASURED] < len(found) or stale:
        print_wrapped("blocktune search with the same flags measures the others.")
