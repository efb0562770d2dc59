"""Lists the problems that a converted model sends to `gemm` and `moe`."""

from typing import Any

from torch import nn

from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.nn.experts import Experts
from blocktune.nn.fusion import running_layers
from blocktune.nn.scaled_layer import ScaledLayer
from blocktune.spaces.workloads.experts import DEFAULT_TOKENS, layer_of
from blocktune.spaces.workloads.token_counts import TokenCounts, parse_token_counts


def problems(model: nn.Module, m: TokenCounts | None = None) -> list[dict[str, Any]]:
    """Lists each distinct weight and expert layer of a converted model at each m, as the keywords of `lookup`."""
    return [
        _layer_keywords(problem) if isinstance(problem, GroupedProblem) else problem.as_dict()
        for problem in held_problems(model, m)
        if not isinstance(problem, GroupedProblem) or problem.gathers
    ]


def _layer_keywords(gate_up: GroupedProblem) -> dict[str, Any]:
    layer = layer_of(gate_up)
    settings = {name: getattr(gate_up, name) for name in ("dtype", "activation", "bias", "group_n", "fnuz")}
    return {"m": gate_up.tokens, "experts": (layer.experts, layer.top_k, layer.hidden, layer.intermediate), **settings}


def held_problems(model: nn.Module, m: TokenCounts | None) -> list[Problem]:
    weights, counts = dict.fromkeys(converted_layers(model).values()), parse_token_counts(m, DEFAULT_TOKENS)
    dense = [weight.with_m(tokens) for weight in weights for tokens in parse_token_counts(m)]
    grouped = (layer.problems(tokens)[at] for layer in expert_layers(model) for at in (0, 1) for tokens in counts)
    return [*dense, *dict.fromkeys(grouped)]


def converted_layers(model: object) -> dict[ScaledLayer, Problem]:
    """Returns the layers whose GEMMs a call of the model runs, each with its problem for one token."""
    if not isinstance(model, nn.Module):
        raise InputError(f"model is {type(model).__name__}, expected a torch.nn.Module.")
    if not (layers := running_layers(model)) and not expert_layers(model):
        raise InputError("model has no blocktune.nn.Linear, expected one that blocktune.nn.convert has converted.")
    return layers


def expert_layers(model: nn.Module) -> list[Experts]:
    """Returns one of each kind."""
    layers = (module for module in model.modules() if isinstance(module, Experts))
    return list({(layer.problems(1), layer.weights.w2.values.device): layer for layer in layers}.values())
