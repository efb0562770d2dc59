"""`search`."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from blocktune.asking import asked_problems, follow_tables
from blocktune.results.export import flat_row
from blocktune.spaces.models import ModelSource, TokenCounts
from blocktune.spaces.space import Space, SpaceSource
from blocktune.spaces.workloads import ShapeSources
from blocktune.tuner.devices import Devices, chosen_cards
from blocktune.tuner.options import Options, for_target, parse_seconds
from blocktune.tuner.race import Tuned
from blocktune.tuner.run import run_search
from blocktune.tuner.workshop import Workshop, jobs_for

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
    options = Options(Space.of(space), trials, parse_seconds(time), seed, tier, sampler=sampler)
    problems = options.space.problems(asked_problems(shapes, dtype, task, model=model, tp=tp, m=m, **problem))
    with (
        Workshop(jobs_for(target)) as workshop,
        chosen_cards(workshop, options.space, problems[0].kind, gpu, devices, ray) as cards,
    ):
        if target:
            problems, options = for_target(problems, options, workshop, cards[0].judge.gpu)
        rows = [_row(tuned) for tuned in run_search(problems, options, cards)]
    follow_tables(shapes, model)
    return pd.DataFrame(rows)


def _row(tuned: Tuned) -> dict[str, Any]:
    figures = ("tflops", "gb_per_s", "speedup", "trials", "failed")
    return flat_row(tuned.best) | {name: getattr(tuned, name) for name in figures}
