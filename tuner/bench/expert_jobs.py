"""What the workers run for the expert layer's benchmark. Routings are uniform unless a name ends in "skewed"."""

import operator
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

import torch

from blocktune.configs.lookup import choose, reload
from blocktune.kernels.errors import SearchError
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gpus import gpu_at
from blocktune.kernels.grouped.inputs import GroupedOperands, routed, trial_operands
from blocktune.kernels.grouped.op import GROUPED_GEMM
from blocktune.kernels.grouped.problem import SKEWS, ExpertLayer, GroupedProblem
from blocktune.kernels.grouped.reference import grouped_reference
from blocktune.kernels.quantization.launch import quantize
from blocktune.kernels.tensors import as_bytes, stored_dtype
from blocktune.tuner.bench import OURS, LayerComparison
from blocktune.tuner.bench.expert_libraries import installed_gemms, vllm_layer
from blocktune.tuner.bench.jobs import SAME_PRODUCT, Timers, best_times
from blocktune.tuner.workers.timing import GraphTimer, use_side_stream

MIN_CALLS, MAX_ROUTINGS = 4, 12
# As a share of the result's norm. vLLM's scales are powers of two, so its roundings to FP8 are others than the
# reference's, which alone puts it 0.06 off.
SAME_LAYER = 0.1
# An H100's, in bytes and in flops for each microsecond, by the bits of A.
MEMORY_RATE, MMA_RATES = 3e6, {8: 1400e6, 16: 750e6}


def routings(problem: GroupedProblem, skew: float) -> list[torch.Tensor]:
    """Returns one routing on several sets of experts, which take turns so that no weight is still in L2."""
    draws = torch.rand(problem.tokens, problem.experts, generator=torch.Generator().manual_seed(problem.tokens))
    ids = (draws ** torch.arange(1, problem.experts + 1) ** skew).topk(problem.top_k).indices.cuda()
    experts, ranks = ids.unique(return_inverse=True)
    order = torch.randperm(problem.experts, generator=torch.Generator().manual_seed(0)).cuda().int()
    return [order[ranks + at * len(experts)] for at in range(min(problem.experts // len(experts), MAX_ROUTINGS))]


def warm(layer: ExpertLayer, tokens: int, which: int, variant: tuple[str, str]) -> None:
    """Fills the disk cache of a library, which compiles for seconds for each shape."""
    problem = _bare(layer.problems(tokens)[which])
    # Zeros, since each core does this at once, and random weights would take several times their memory.
    placeholders = trial_operands(problem, "meta")
    tensors = {name: each for name, each in vars(placeholders).items() if torch.is_tensor(each)}
    zeros: Any = {name: torch.zeros(each.shape, dtype=each.dtype, device="cuda") for name, each in tensors.items()}
    operands, ids = replace(placeholders, **zeros), routings(problem, SKEWS[0])[0]
    torch.cuda.empty_cache()
    installed_gemms(problem)[variant](operands)(routed(operands, ids), ids)[0]()
    torch.cuda.synchronize()


def variants_of(layer: ExpertLayer, tokens: int) -> list[tuple[str, str]]:
    return list(installed_gemms(layer.problems(tokens)[0]))


def compare(package: str, layer: ExpertLayer, tokens: int) -> LayerComparison:
    """Checks and times the whole layers, and then each bare GEMM. `package` has `prepare_experts` and `moe`."""
    reload()
    use_side_stream()
    problems, api, left_out = layer.problems(tokens), pkgutil.resolve_name(package), dict[str, str]()
    gate_up, down = (trial_operands(replace(problem, is_sorted=True), "cuda") for problem in problems)
    experts = api.prepare_experts(
        *_weights(gate_up), *_weights(down), dtype=layer.dtype, activation=layer.activation,
        **_terms("w13", gate_up), **_terms("w2", down),
    )  # fmt: skip
    layers = {OURS: lambda x, ids, factors: api.moe(x, experts, ids, factors)}
    if find_spec("vllm") and (layer.dtype, layer.activation, layer.bias) == ("fp8", "swiglu", False):
        layers["vllm"] = vllm_layer(gate_up, down)
    x, factors = torch.randn(tokens, layer.hidden, device="cuda").bfloat16(), torch.rand(tokens, layer.top_k).cuda()
    timers: Timers = {}
    for skew, suffix in zip(SKEWS, ("", " skewed"), strict=True):
        some = routings(gate_up.problem, skew)
        expected = _layer_reference(gate_up, down, x, some[0], factors)
        for name, function in layers.items():
            error = _error(function(x, some[0], factors), expected)
            if error <= (SAME_PRODUCT if name == OURS else SAME_LAYER):
                timers[name + suffix, 0] = _timer([partial(function, x, ids, factors) for ids in some])
            elif name == OURS:
                raise SearchError(f"moe is off by {error:.2g} of its result's norm on {layer} at {tokens} tokens.")
            else:
                left_out[name] = f"it is off by {error:.2g} of the result's norm"
    us, some = best_times(timers), routings(gate_up.problem, SKEWS[0])
    first, second = (_gemm_times(problem, some, left_out) for problem in problems)
    gemms = {name: round(first[name] + second[name], 3) for name in first if name in second}
    touched = len(some[0].unique())
    weights = sum(each.b.nbytes + (0 if each.b_scale is None else each.b_scale.nbytes) for each in (gate_up, down))
    memory = (weights * touched / layer.experts + 2 * x.nbytes) / MEMORY_RATE
    limit = max(memory, sum(problem.flops for problem in problems) / MMA_RATES[problems[0].a.element.bits])
    return LayerComparison(layer, tokens, us, gemms, round(limit, 3), left_out)


def _gemm_times(problem: GroupedProblem, some: Sequence[torch.Tensor], left_out: dict[str, str]) -> dict[str, float]:
    """Ours has its epilogue, as in the layer. The libraries' have none, and get their rows sorted and padded."""
    gpu, operands = gpu_at(torch.cuda.current_device()), trial_operands(problem, "cuda")
    config = choose(problem, gpu).config

    def ours(inputs: dict[str, object]) -> None:
        for call in GROUPED_GEMM.calls(inputs, config, gpu):
            call.run()

    sets = [GROUPED_GEMM.prepare(vars(routed(operands, ids)), config) for ids in some]
    ours(sets[0])
    timers = {(OURS, 0): _timer([partial(ours, inputs) for inputs in sets])}
    if variants := installed_gemms(problem):
        bare = trial_operands(_bare(problem), "cuda")
        expected = grouped_reference(routed(bare, some[0])).result
    for number, ((name, _), lay_out) in enumerate(variants.items()):
        try:
            place = lay_out(bare)
            calls, rows = zip(*(place(routed(bare, ids), ids) for ids in some), strict=True)
            error = _error(calls[0]()[rows[0]], expected)
        except (RuntimeError, ValueError, AssertionError) as refusal:
            left_out[name] = "refused: " + str(refusal).partition("\n")[0]
        else:
            if error <= SAME_PRODUCT:
                timers[name, number] = _timer(calls)
            else:
                left_out[name] = f"it is off by {error:.2g} of the result's norm"
    return best_times(timers)


def _bare(problem: GroupedProblem) -> GroupedProblem:
    return replace(problem, is_sorted=True, activation="none", bias=False, out_dtype="bf16")


def _weights(operands: GroupedOperands) -> tuple[torch.Tensor, torch.Tensor | None]:
    return operands.b.view(stored_dtype(operands.problem.b.element)), operands.b_scale


def _terms(name: str, operands: GroupedOperands) -> dict[str, object]:
    alpha = operands.alpha[:, : 1 + operands.problem.is_gated] if isinstance(operands.alpha, torch.Tensor) else None
    return {f"{name}_bias": operands.bias, f"{name}_tensor_scale": alpha}


def _layer_reference(
    gate_up: GroupedOperands, down: GroupedOperands, x: torch.Tensor, ids: torch.Tensor, factors: torch.Tensor
) -> torch.Tensor:
    for operands in (gate_up, down):
        a, a_scale = quantize(x[None], "fp8") if operands.problem.a.scale else (x[None].bfloat16(), None)
        x = grouped_reference(routed(replace(operands, a=as_bytes(a), a_scale=a_scale), ids)).result
    return (x[ids.flatten().argsort(stable=True).argsort()].view(*ids.shape, -1) * factors[..., None]).sum(1)


def _error(found: torch.Tensor, expected: torch.Tensor) -> float:
    return float((found - expected).norm() / expected.norm())


def _timer(calls: Sequence[Callable[[], object]]) -> GraphTimer:
    return GraphTimer(operator.call, list(calls) * ceil_div(MIN_CALLS, len(calls)))
