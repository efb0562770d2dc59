"""`search`."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from blocktune._problems import asked_problems, follow_tables
from blocktune.results.exchange.writer import flat_row
from blocktune.spaces.space import Space, SpaceSource
from blocktune.spaces.workloads.huggingface import TokenCounts
from blocktune.spaces.workloads.model_config import ModelSource
from blocktune.spaces.workloads.request import ShapeSources
from blocktune.tuner.evaluators.devices import Devices, chosen_devices
from blocktune.tuner.finalists import SearchResult
from blocktune.tuner.options import SearchOptions, for_target, parse_seconds
from blocktune.tuner.search import run_search
from blocktune.tuner.workers.pool import WorkerPool, jobs_for

if TYPE_CHECKING:
    from torch.nn import Module


def search(
    shapes: "ShapeSources | Module" = (),
    dtype: str | None = None,
    *,
    model: "ModelSource | Module | None" = None,
    tp: int | None = None,
    m: TokenCounts | None = None,
    task: str | None = None,
    space: SpaceSource = None,
    trials: int | None = None,
    tier: str | None = None,
    time: str | float | None = None,
    seed: int = 0,
    gpu: str | None = None,
    target: str | None = None,
    sampler: str = "guided",
    devices: Devices | None = None,
    ray: str | None = None,
    **problem: Any,
) -> pd.DataFrame:
    """Tunes each shape, stores every trial and each winner, and returns the best row for each shape.

    A model that `blocktune.nn.convert` has converted stands for its layers, at each token count in `m`.
    A shape is (m, n, k) or "m,n,k"; the path of a CSV or YAML file stands for the shapes in it. `model` is a Hugging
    Face config.json, its folder or a hub name, and adds its layers, split over `tp` GPUs, at each token count in `m`.
    `dtype` is the file's or the model's by default, or else "fp8". `task` brings its own dtype and settings, and
    its timed shapes if none are given. `trials` is a shape's total, stored ones included; `time` limits the whole
    search; `tier` tries a spread of the legal points. `target="vllm"` tunes the kernel of vLLM and SGLang in place of
    ours, and the `kernel` column says whose copy of it. `devices` ("all", or cards' numbers) and `ray` (a cluster's
    address) share the shapes among several cards, with a row for each shape and model of GPU. The
    other keywords are those of `lookup`.
    """
    options = SearchOptions(Space.create(space), trials, parse_seconds(time), seed, tier, sampler=sampler)
    problems = options.space.problems(asked_problems(shapes, dtype, task, model=model, tp=tp, m=m, **problem))
    with (
        WorkerPool(jobs_for(target)) as workers,
        chosen_devices(workers, options.space, problems[0].kind, gpu, devices, ray) as cards,
    ):
        if target:
            problems, options = for_target(problems, options, workers, cards[0].evaluator.gpu)
        rows = [_row(tuned) for tuned in run_search(problems, options, cards)]
    follow_tables(shapes, model)
    return pd.DataFrame(rows)


def _row(tuned: SearchResult) -> dict[str, Any]:
    figures = ("tflops", "gb_per_s", "speedup", "trials", "failed")
    return flat_row(tuned.best) | {name: getattr(tuned, name) for name in figures}
