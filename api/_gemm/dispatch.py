"""Runs checked operands with the config that the tables give them, or with the caller's."""

import logging
from collections.abc import Hashable, Iterable

import torch

from blocktune._gemm.recording import record
from blocktune.configs.heuristic import untuned_config
from blocktune.configs.lookup import choose
from blocktune.configs.records import MEASURED
from blocktune.kernels.errors import ConfigError
from blocktune.kernels.gemm.activations import activated
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.constraints import for_interpreter
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.launch import can_address, launch
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import INTERPRETER, Gpu, gpu_at
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.quantization.launch import quantize
from blocktune.kernels.runtime.call import LaunchRecord
from blocktune.kernels.runtime.interpreter import interpret
from blocktune.kernels.tensors import as_bytes
from blocktune.spaces.workloads.experts import search_flags

log = logging.getLogger("blocktune")
_reported: set[Hashable] = set()


def multiply(operands: Operands, layout: WeightLayout, config: Config | None = None) -> list[LaunchRecord | None]:
    """Fills `operands.out`, and returns the launches. The weight's actual layout overrides the config's."""
    problem, device = operands.problem, operands.out.device
    config = config and config.with_weight_layout(layout)
    if problem.is_empty:
        _fill_empty(operands)
        return []
    record(problem)
    if device.type == "cpu":
        config = _legal(problem, for_interpreter(problem, layout, config), INTERPRETER)
        results = interpret("blocktune.kernels.gemm.launch:launch_in_interpreter", operands, config)
        for output, result in zip(operands.outputs, results, strict=True):
            output.copy_(result)
        return []
    gpu = gpu_at(device.index)
    config = _legal(problem, config, gpu) if config else _reporting(problem, gpu, layout)
    if not can_address(operands, config, gpu):
        config = untuned_config(problem, gpu, layout, pipeline="pointer")
    with torch.cuda.device(device):
        return launch(operands, config, gpu)


def config_for(problem: Problem, config: Config | None, layout: WeightLayout, device: torch.device) -> Config:
    """Returns the caller's config if it is legal, or else the tables'. The weight's actual layout overrides it."""
    config = config and config.with_weight_layout(layout)
    if device.type == "cpu":
        return _legal(problem, for_interpreter(problem, layout, config), INTERPRETER)
    gpu = gpu_at(device.index)
    return _legal(problem, config, gpu) if config else _reporting(problem, gpu, layout)


def _fill_empty(operands: Operands) -> None:
    """With no k the sums are zero, and the bias and the activation still apply."""
    problem = operands.problem
    sums = operands.out.new_zeros((problem.batch, problem.m, problem.n), dtype=torch.float32)
    result = activated(sums if operands.bias is None else sums + operands.bias, problem.activation)
    results = [result] if operands.out_scale is None else map(as_bytes, quantize(result, problem.out_format.name))
    for output, values in zip(operands.outputs, results, strict=True):
        output.copy_(values)


def search_command(problem: Problem) -> str:
    if isinstance(problem, GroupedProblem):
        return f"blocktune search {search_flags(problem)}"
    flags = "".join(
        f" --{name.replace('_', '-')}{'' if value is True else f' {value}'}"
        for name, value in problem.unusual_settings().items()
    )
    return f"blocktune search --shape {problem.m},{problem.n},{problem.k} --dtype {problem.dtype}{flags}"


def silence(problems: Iterable[Problem]) -> None:
    """Drops the warning that these problems' weights are untuned, for a caller that reports it in its own way."""
    _reported.update((problem.kind, problem.weight) for problem in problems)


def _legal(problem: Problem, config: Config, gpu: Gpu) -> Config:
    if reason := problem.op.why_illegal(problem, config, gpu):
        raise ConfigError(f"The config {config} cannot run {problem} on {gpu.name}: {reason}.")
    return config


def _reporting(problem: Problem, gpu: Gpu, layout: WeightLayout) -> Config:
    """Returns the config, and warns if it is untuned: once for each weight, since a server sees many values of m."""
    choice, weight = choose(problem, gpu, layout), (problem.kind, problem.weight)
    if weight in _reported:
        return choice.config
    basis = choose(problem.simpler, gpu, layout) if problem.simpler and choice.source != MEASURED else choice
    if basis.source != MEASURED or basis.config != choice.config or choice.stale:
        _reported.add(weight)
        remedy = search_command(problem)
        log.warning("%s runs with %s (%s). To tune it: %s", problem, choice.config, choice.reason, remedy)
    return choice.config
