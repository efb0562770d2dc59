"""The problems that a converted model sends to `gemm`."""

from dataclasses import replace
from typing import Any

import torch

from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.problem import Problem
from blocktune.nn.linear import Linear
from blocktune.spaces.workloads.huggingface import TokenCounts, parse_token_counts


def problems(model: torch.nn.Module, m: TokenCounts | None = None) -> list[dict[str, Any]]:
    """Each distinct weight of a converted model at each token count in `m`, as the keywords of `lookup`."""
    return [problem.as_dict() for problem in held_problems(model, m)]


def held_problems(model: torch.nn.Module, m: TokenCounts | None) -> list[Problem]:
    weights, token_counts = dict.fromkeys(layer._problem for layer in converted_layers(model)), parse_token_counts(m)
    return [replace(weight, m=tokens) for weight in weights for tokens in token_counts]


def converted_layers(model: object) -> list[Linear]:
    if not isinstance(model, torch.nn.Module):
        raise InputError(f"model is {type(model).__name__}, expected a torch.nn.Module.")
    layers = [module for module in model.modules() if isinstance(module, Linear)]
    if not layers:
        raise InputError("model has no blocktune.nn.Linear, expected one that blocktune.nn.convert has converted.")
    return layers
