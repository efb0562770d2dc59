"""Lists the grouped problems of a mixture-of-experts layer, which a user gives as E,T,H,I."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.gemm.problem import GATED
from blocktune.kernels.grouped.problem import ExpertLayer, GroupedProblem
from blocktune.spaces.workloads.shapes import Workload, grouped_workload
from blocktune.spaces.workloads.token_counts import TokenCounts, parse_token_counts

ExpertSource = str | Sequence[int]
ExpertSources = ExpertSource | Iterable[ExpertSource]
DEFAULT_TOKENS = (1, 4, 16, 64, 128, 512, 1024, 4096, 8192)
# What a user may set for a layer. `moe` decides the other settings of its problems.
LAYER_SETTINGS = ("dtype", "activation", "bias")
WEIGHT_SETTINGS = ("group_n", "fnuz")
_SIZES = re.compile(r"\s*[,x×]\s*".join([r"([-+]?\d{1,20})"] * 4), re.IGNORECASE)


def typed_workloads(sources: ExpertSources, ep: int | None, m: TokenCounts | None, **given: Any) -> list[Workload]:
    """Returns the workloads of one layer or several. Settings that no expert layer has are passed over."""
    listed: list[Any] = list(sources) if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    is_one_layer = not any(isinstance(source, Iterable) for source in listed)
    layers = [typed_layer(source, ep, **given) for source in ([listed] if is_one_layer else listed)]
    return [workload for layer in layers for workload in layer_workloads(layer, m, **given)]


def typed_layer(source: ExpertSource, ep: int | None, **given: Any) -> ExpertLayer:
    settings = {name: given[name] for name in LAYER_SETTINGS if given.get(name) is not None}
    layer = ExpertLayer(*_sizes(source), ep=1 if ep is None else ep, **settings)
    if layer.top_k > layer.experts:
        raise InputError(f"top_k is {layer.top_k}, expected at most the number of experts, {layer.experts}.")
    return layer


def _sizes(source: object) -> tuple[int, int, int, int]:
    sizes: Sequence[Any] = ()
    if isinstance(source, str):
        match = _SIZES.fullmatch(unicodedata.normalize("NFKC", source).strip("()[] \t\r\n"))
        sizes = list(map(int, match.groups())) if match else ()
    elif isinstance(source, Iterable):
        sizes = list(source)
    if len(sizes) != 4:
        raise InputError(
            f"experts is {source!r}, expected four whole numbers such as 128,8,2048,768: "
            "the experts, the top k, the hidden size and the intermediate size."
        )
    names = "experts", "top_k", "hidden", "intermediate"
    experts, top_k, hidden, intermediate = (checked_size(*each, least=1) for each in zip(names, sizes, strict=True))
    return experts, top_k, hidden, intermediate


def require_expert_settings(given: dict[str, Any]) -> None:
    for name, value in given.items():
        if value is not None and name not in (*LAYER_SETTINGS, *WEIGHT_SETTINGS):
            allowed = ", ".join((*LAYER_SETTINGS, *WEIGHT_SETTINGS))
            raise InputError(f"{name} is given for an expert layer, expected only {allowed}, since moe sets the rest.")


def layer_problems(layer: ExpertLayer, tokens: int, **given: Any) -> list[GroupedProblem]:
    """Returns the problems of gate_up and of down, with the `WEIGHT_SETTINGS` among the given ones."""
    own = {name: given[name] for name in WEIGHT_SETTINGS if given.get(name) is not None}
    return [GroupedProblem.create(**problem.as_dict() | own) for problem in layer.problems(tokens)]


def layer_workloads(layer: ExpertLayer, m: TokenCounts | None, **given: Any) -> list[Workload]:
    by_count = [layer_problems(layer, tokens, **given) for tokens in parse_token_counts(m, DEFAULT_TOKENS)]
    names = "expert_gate_up" if layer.activation in GATED else "expert_up", "expert_down"
    return [grouped_workload(name, problems[at]) for at, name in enumerate(names) for problems in by_count]


def layer_of(gate_up: GroupedProblem) -> ExpertLayer:
    """Returns the layer whose first problem this is."""
    sizes = gate_up.experts * gate_up.ep, gate_up.top_k, gate_up.k, gate_up.out_n
    return ExpertLayer(*sizes, gate_up.dtype, gate_up.activation, gate_up.bias, gate_up.ep)


def search_flags(problem: GroupedProblem) -> str:
    """Returns the flags of a search that tunes the problem, with its whole layer if the problem tells that."""
    if not problem.gathers:
        fields = {"m": problem.m, "n": problem.n, "k": problem.k, "dtype": problem.dtype, **problem.unusual_settings()}
        return f"--op {problem.op.name} --problem {','.join(f'{name}={value}' for name, value in fields.items())}"
    layer, unusual = layer_of(problem), problem.unusual_settings()
    flags = [f"--experts {layer.experts},{layer.top_k},{layer.hidden},{layer.intermediate}", f"--m {problem.tokens}"]
    flags += [f"--dtype {layer.dtype}", f"--activation {layer.activation}"]
    for name in filter(unusual.__contains__, ("ep", "bias", *WEIGHT_SETTINGS)):
        flags.append(f"--{name.replace('_', '-')}" + ("" if unusual[name] is True else f" {unusual[name]}"))
    return " ".join(flags)
