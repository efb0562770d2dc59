"""`search`, and the steps that it shares with the command line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING, Any

from blocktune._problems import asked_problems, engine_experts, find_operation, follow_tables, typed_problems
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.aliases import problems_in
from blocktune.kernels.gemm.op import ScaledMatmul
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.op import GROUPED_GEMM
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.operation import Operation
from blocktune.kernels.vllm_experts.op import VLLM_EXPERTS
from blocktune.kernels.vllm_gemm.base import VllmOperation
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM
from blocktune.results.engines.importer import engine_space, imported_configs
from blocktune.spaces.space import Space, SpaceSource
from blocktune.spaces.workloads.experts import ExpertSources
from blocktune.spaces.workloads.model_config import ModelSource
from blocktune.spaces.workloads.request import ShapeSources
from blocktune.spaces.workloads.token_counts import TokenCounts
from blocktune.tuner.workers.pool import WorkerPool

if TYPE_CHECKING:
    import pandas as pd
    from torch.nn import Module

    from blocktune.tuner.evaluators.multi_gpu import Device
    from blocktune.tuner.options import SearchOptions


def search(
    shapes: "ShapeSources | Module | Iterable[Mapping[str, Any]]" = (),
    dtype: str | None = None,
    *,
    model: "ModelSource | Module | None" = None,
    tp: int | None = None,
    experts: ExpertSources | None = None,
    ep: int | None = None,
    m: TokenCounts | None = None,
    form: str | None = None,
    task: str | None = None,
    space: SpaceSource = None,
    trials: int | None = None,
    tier: str | None = None,
    time: str | float | None = None,
    seed: int = 0,
    gpu: str | None = None,
    target: str | None = None,
    sampler: str | None = None,
    devices: str | int | Sequence[int] | None = None,
    ray: str | None = None,
    op: Operation | str | None = None,
    **problem: Any,
) -> "pd.DataFrame":
    """Tunes each shape, stores every trial and each winner, and returns the best row for each shape and model of GPU.

    A shape is (m, n, k) or "m,n,k", and the path of a CSV or YAML file stands for the shapes in it. A model that
    `blocktune.nn.convert` has converted stands for its layers, at each token count in `m`. So does `model`, a Hugging
    Face config.json, its folder or a hub name, split over `tp` GPUs. `experts` is an expert layer's (E, T, H, I), or
    several such. With an `op` of your own, each of `shapes` is a mapping of a problem's fields. The other keywords are
    the flags of `blocktune search`.
    """
    import pandas as pd

    from blocktune.results.exchange.writer import flat_row
    from blocktune.tuner.search import run_search

    request = {"dtype": dtype, "task": task, "model": model, "experts": experts, **problem}
    request |= {"tp": tp, "ep": ep, "m": m, "form": form}
    options = {"trials": trials, "time": time, "seed": seed, "tier": tier, "sampler": sampler}
    with opened_search(find_operation(op, target), shapes, request, space, gpu, devices, ray, **options) as opened:
        batches, found = opened
        results = [result for batch in batches for result in run_search(*batch, found)]
    follow_tables(shapes, model)
    figures = ("tflops", "gb_per_s", "speedup", "trials", "failed")
    return pd.DataFrame([flat_row(r.best) | {name: getattr(r, name) for name in figures} for r in results])


@contextmanager
def opened_search(
    op: Operation, sources: Any, request: dict[str, Any], space_source: SpaceSource,
    gpu: str | None, devices: Any, ray: str | None, time: str | float | None, **options: Any,
) -> Iterator[tuple[list[tuple[Sequence[BaseProblem], "SearchOptions"]], list["Device"]]]:  # fmt: skip
    """Starts the workers. Yields each operation's problems and options, and the devices, for `run_search`.

    `request` holds the keywords of a GEMM's shapes.
    """
    space = Space.create(space_source, op)
    by_op = _problems_by_operation(op, sources, request, space)
    with WorkerPool() as workers:
        # Imported only now, while the workers import torch.
        from blocktune.tuner.evaluators.devices import chosen_devices
        from blocktune.tuner.options import SearchOptions, parse_seconds

        seconds_each = parse_seconds(time) / sum(map(len, by_op.values()))
        batches = [
            (problems, SearchOptions(replace(space, op=each), seconds=seconds_each * len(problems), **options))
            for each, problems in by_op.items()
        ]
        problems, chosen = batches[0]
        kind = chosen.space.op.parse_problem(problems[0].as_dict()).kind
        with chosen_devices(workers, chosen.space, kind, gpu, devices, ray) as found:
            batches = [_for_engine(*batch, found[0].evaluator.gpu) for batch in batches]
            # A later batch must not be refused only after the first has been tuned.
            for problem, device in product((each for later, _ in batches[1:] for each in later), found):
                problem.op.require_tunable(problem, device.evaluator.gpu)
            yield batches, found


def _for_engine(
    problems: Sequence[BaseProblem], options: "SearchOptions", gpu: Gpu
) -> tuple[Sequence[BaseProblem], "SearchOptions"]:
    """Fits a batch for an engine's kernel to the GPU and to the imported files. Any other batch stays as it is."""
    if not isinstance(op := options.space.op, VllmOperation):
        return problems, options
    theirs = list(dict.fromkeys(op.problem_like(problem, gpu) for problem in problems))
    return theirs, replace(options, space=engine_space(theirs, gpu, options.space), starting_configs=imported_configs)


def _problems_by_operation(
    op: Operation, sources: Any, request: dict[str, Any], space: Space
) -> dict[Operation, Sequence[Any]]:
    if isinstance(op, ScaledMatmul) and op is not GROUPED_GEMM:
        asked = asked_problems(sources, for_engine=op is VLLM_GEMM, **request)
        dense = problems_in(space.given, (problem for problem in asked if problem.op is not GROUPED_GEMM))
        grouped = [problem for problem in asked if isinstance(problem, GroupedProblem)]
        by_op: dict[Operation, Sequence[Any]] = {op: dense}
        if op is VLLM_GEMM:
            by_op[VLLM_EXPERTS] = engine_experts(grouped, required=not dense or request.get("experts") is not None)
        else:
            by_op[GROUPED_GEMM] = grouped
        return {each: problems for each, problems in by_op.items() if problems}
    if stray := [name for name, value in request.items() if value is not None]:
        raise InputError(f"{stray[0]} is for a GEMM, expected only the fields of a problem of {op.name}.")
    return {op: typed_problems(op, sources)}
