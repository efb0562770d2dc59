"""The choice of the cost model and the prior, for a problem that nobody has tuned."""

from functools import lru_cache

import numpy as np

from blocktune.configs.prior import Predictor
from blocktune.kernels.config import PIPELINES, Config, WeightLayout
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.portable_rules import may_spill
from blocktune.kernels.problem import Problem
from blocktune.spaces.points import buildable_points, why_not_tried
from blocktune.spaces.space import untuned_space


@lru_cache(maxsize=4096)
def untuned_config(problem: Problem, gpu: Gpu, layout: WeightLayout, pipelines: tuple[str, ...] = PIPELINES) -> Config:
    """There always is one: the pointer kernel takes every problem."""
    configs, model = _candidates(problem.kind, gpu, layout)
    ranked = (configs[index] for index in np.argsort(model.microseconds(problem), kind="stable"))
    return next(config for config in ranked if config.pipeline in pipelines and not why_not_tried(problem, config, gpu))


@lru_cache(maxsize=64)
def _candidates(kind: Problem, gpu: Gpu, layout: WeightLayout) -> tuple[tuple[Config, ...], Predictor]:
    legal = buildable_points(untuned_space().with_weight_layout(layout), kind, gpu).legal
    configs = tuple(config for config in legal if config.pipeline == "specialized" or not may_spill(config, gpu))
    return configs, Predictor(configs, kind, gpu)
