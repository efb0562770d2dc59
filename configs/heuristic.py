"""Chooses a config by the cost model and the prior, for a problem that nobody has tuned."""

from functools import lru_cache
from typing import Any

import numpy as np

from blocktune.configs.prior import Predictor
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import ConfigError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Operation
from blocktune.spaces.space import Space


def untuned_space(op: Operation, layout: Any) -> Space:
    return Space(op).with_axes(op.default_axes).with_weight_layout(layout)


def untuned_config(problem: BaseProblem, gpu: Gpu, layout: Any, **axes: Any) -> Any:
    """Returns the operation's own choice, or the fastest legal config, as predicted, with these values of some axes."""
    space = untuned_space(problem.op, layout).with_axes({axis: (value,) for axis, value in axes.items()})
    return problem.op.untuned_config(problem, gpu) or _best(space, problem, gpu)


@lru_cache(maxsize=4096)
def _best(space: Space, problem: BaseProblem, gpu: Gpu) -> BaseConfig:
    if configs := space.buildable(problem.kind, gpu).legal:
        predictor, penalties = _predictor(space, problem.kind, gpu)
        for index in np.argsort(predictor.microseconds(problem) * penalties, kind="stable"):
            if not space.op.why_not_tried(problem, configs[index], gpu):
                return configs[index]
    raise ConfigError(space.why_empty(problem, gpu))


@lru_cache(maxsize=64)
def _predictor(space: Space, kind: BaseProblem, gpu: Gpu) -> tuple[Predictor, np.ndarray]:
    predictor = Predictor(space.buildable(kind, gpu).legal, kind, gpu)
    return predictor, predictor.model.untuned_penalties()
