"""Runs checked operands with the config that the tables give them, or with the caller's."""

import logging
from collections.abc import Hashable

import torch

from blocktune._gemm.recording import record
from blocktune.configs.heuristic import untuned_config
from blocktune.configs.lookup import Choice, choose
from blocktune.configs.records import MEASURED
from blocktune.kernels.errors import ConfigError
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.constraints import for_interpreter, why_illegal
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.launch import can_address, launch
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import INTERPRETER, Gpu, gpu_at
from blocktune.kernels.runtime.call import LaunchRecord
from blocktune.kernels.runtime.interpreter import interpret

log = logging.getLogger("blocktune")
_reported: set[Hashable] = set()


def multiply(operands: Operands, layout: WeightLayout, config: Config | None = None) -> list[LaunchRecord | None]:
    """Fills `operands.out`, and returns the launches. The weight's actual layout overrides the config's."""
    problem, device = operands.problem, operands.out.device
    config = config and config.with_weight_layout(layout)
    if problem.is_empty:
        operands.out.zero_()
        return []
    record(problem)
    if device.type == "cpu":
        config = _legal(problem, for_interpreter(problem, layout, config), INTERPRETER)
        operands.out.copy_(interpret("blocktune.kernels.gemm.launch:launch_in_interpreter", operands, config))
        return []
    gpu = gpu_at(device.index)
    config = _legal(problem, config, gpu) if config else _reporting(problem, choose(problem, gpu, layout))
    if not can_address(operands, config, gpu):
        config = untuned_config(problem, gpu, layout, pipeline="pointer")
    with torch.cuda.device(device):
        return launch(operands, config, gpu)


def search_command(problem: Problem) -> str:
    flags = "".join(
        f" --{name.replace('_', '-')}{'' if value is True else f' {value}'}"
        for name, value in problem.unusual_settings().items()
    )
    return f"blocktune search --shape {problem.m},{problem.n},{problem.k} --dtype {problem.dtype}{flags}"


def _legal(problem: Problem, config: Config, gpu: Gpu) -> Config:
    if reason := why_illegal(problem, config, gpu):
        raise ConfigError(f"The config {config} cannot run {problem} on {gpu.name}: {reason}.")
    return config


def _reporting(problem: Problem, choice: Choice) -> Config:
    """Returns the config, and warns if it is untuned: once for each weight, since a server sees many values of m."""
    weight = problem.kind, problem.weight
    if (choice.source != MEASURED or choice.stale) and weight not in _reported:
        _reported.add(weight)
        remedy = search_command(problem)
        log.warning("%s runs with %s (%s). To tune it: %s", problem, choice.config, choice.reason, remedy)
    return choice.config
