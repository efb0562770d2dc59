"""The choice of the cost model and the prior, for a problem that nobody has tuned."""

from functools import lru_cache

import numpy as np

from blocktune.configs.prior import Predictor
from blocktune.kernels.gemm.config import PIPELINES, Config, WeightLayout
from blocktune.kernels.gemm.portable.constraints import may_spill
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.points import buildable_points, why_not_tried
from blocktune.spaces.space import untuned_space

# Where memory is the limit, the portable kernel is predicted to be level with the other. It has never been measured so.
PORTABLE_DOUBT = 1.15


@lru_cache(maxsize=4096)
def untuned_config(problem: Problem, gpu: Gpu, layout: WeightLayout, pipelines: tuple[str, ...] = PIPELINES) -> Config:
    """There always is one: the pointer kernel takes every problem."""
    configs, model, doubt = _candidates(problem.kind, gpu, layout)
    ranked = (configs[index] for index in np.argsort(model.microseconds(problem) * doubt, kind="stable"))
    return next(config for config in ranked if config.pipeline in pipelines and not why_not_tried(problem, config, gpu))


@lru_cache(maxsize=64)
def _candidates(kind: Problem, gpu: Gpu, layout: WeightLayout) -> tuple[tuple[Config, ...], Predictor, np.ndarray]:
    legal = buildable_points(untuned_space().with_weight_layout(layout), kind, gpu).legal
    configs = tuple(config for config in legal if config.pipeline == "specialized" or not may_spill(config, gpu))
    doubt = np.array([1 if config.pipeline == "specialized" else PORTABLE_DOUBT for config in configs])
    return configs, Predictor(configs, kind, gpu), doubt
