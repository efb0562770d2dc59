"""Lists the launches of grouped problems for `warmup`, with tensors on the meta device."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import torch

from blocktune.configs.lookup import choose
from blocktune.kernels.experts import launch as layer_launch
from blocktune.kernels.experts.weights import PreparedExperts, Projection, problems_of
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.op import size_classes
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.op import GROUPED_GEMM
from blocktune.kernels.grouped.problem import MAX_UNSORTED_ROWS, ExpertLayer, GroupedProblem
from blocktune.kernels.operation import Inputs
from blocktune.kernels.runtime.call import Call
from blocktune.nn.experts import Experts
from blocktune.spaces.workloads.experts import layer_of, layer_problems


@dataclass(frozen=True)
class GroupedStep:
    """One call of `grouped_gemm`, or with two problems, one of `moe`."""

    problems: tuple[GroupedProblem, ...]
    configs: tuple[Config, ...]
    bias_type: torch.dtype = torch.bfloat16

    @property
    def family(self) -> object:
        """The same for steps that are likely to share their binaries."""
        return self.problems[0].kind, tuple(config.binary for config in self.configs)

    def placeholder_calls(self, gpu: Gpu) -> Iterator[Call]:
        inputs = [
            GROUPED_GEMM.prepare(GROUPED_GEMM.make_inputs(problem, "meta"), config)
            for problem, config in zip(self.problems, self.configs, strict=True)
        ]
        if len(inputs) == 1:
            yield from GROUPED_GEMM.calls(inputs[0], self.configs[0], gpu)
            return
        w13, w2 = (_projection(each, self.bias_type) for each in inputs)
        first = self.problems[0]
        x = torch.empty(first.tokens, first.k, dtype=torch.bfloat16, device="meta")
        ids = x.new_empty((first.tokens, first.top_k), dtype=torch.int32)
        expert_map = ids.new_empty(first.experts * first.ep) if first.ep > 1 else None
        for routing_type in (torch.float32, torch.bfloat16):  # Engines give the first, and transformers either.
            weights = x.new_empty(ids.shape, dtype=routing_type)
            tensors = x, PreparedExperts(w13, w2, ""), ids, weights, expert_map, torch.empty_like(x)
            yield from layer_launch.calls(layer_launch.LayerOperands(self.problems, *tensors), self.configs, gpu)


def _projection(inputs: Inputs, bias_type: torch.dtype) -> Projection:
    tensor_scale = inputs["alpha"] if torch.is_tensor(inputs["alpha"]) else None
    bias = None if inputs["bias"] is None else inputs["bias"].to(bias_type)
    return Projection(inputs["b"], inputs["b_scale"], bias, tensor_scale)


def grouped_steps(problems: Iterable[GroupedProblem], max_tokens: int, gpu: Gpu) -> list[GroupedStep]:
    """A layer's first problem stands for the whole layer, which is also taken at each count up to `max_tokens`."""
    calls: dict[tuple[GroupedProblem, ...], None] = {}
    layers: dict[tuple[ExpertLayer, int, bool], list[int]] = {}
    for problem in (problem for problem in problems if not problem.is_empty):
        if problem.gathers:
            layers.setdefault((layer_of(problem), problem.group_n, problem.fnuz), []).append(problem.tokens)
        else:
            calls[problem,] = None
    for (layer, group_n, fnuz), counts in layers.items():
        for gate_up, down in _at_each_count(layer, (*counts, *range(1, max_tokens + 1)), group_n=group_n, fnuz=fnuz):
            calls.pop((down,), None)
            calls[gate_up, down] = None
    return _distinct(GroupedStep(each, tuple(choose(problem, gpu).config for problem in each)) for each in calls)


def _at_each_count(layer: ExpertLayer, token_counts: Iterable[int], **settings: Any) -> Iterator[list[GroupedProblem]]:
    """Sorted problems differ only in m, so most are copied, which is much faster than making and checking each."""
    with_sort = layer_problems(layer, MAX_UNSORTED_ROWS + 1, **settings)
    for tokens in token_counts:
        if tokens <= MAX_UNSORTED_ROWS:
            yield layer_problems(layer, tokens, **settings)
        else:
            yield [problem.with_m(tokens * layer.top_k) for problem in with_sort]


def module_steps(layers: Iterable[Experts], token_counts: Iterable[int], gpu: Gpu) -> list[GroupedStep]:
    """Lists a model's steps, for the layouts that its weights have."""
    steps = []
    for layer, tokens in product(layers, dict.fromkeys(token_counts)):
        problems, layout = problems_of(layer.weights.form, tokens, layer.form.top_k, 0)
        configs, bias = tuple(choose(problem, gpu, layout).config for problem in problems), layer.weights.w2.bias
        steps.append(GroupedStep(problems, configs, torch.bfloat16 if bias is None else bias.dtype))
    return _distinct(steps)


def _distinct(steps: Iterable[GroupedStep]) -> list[GroupedStep]:
    distinct: dict[object, GroupedStep] = {}
    for step in steps:
        each, rows = step.problems, step.problems[0].m
        # The sort and the weighted sum depend on the tokens and the rows, but only by their class and their octave.
        sizes = size_classes((each[0].tokens, rows)), (rows - 1).bit_length()
        distinct.setdefault((tuple(problem.with_m(0) for problem in each), step.configs, sizes), step)
    return list(distinct.values())
