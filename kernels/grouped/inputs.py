"""Holds the tensors of one grouped GEMM, and makes random ones and routings for its trials."""

from dataclasses import dataclass, replace
from functools import lru_cache

import torch

from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.inputs import Operands, empty_outputs, random_operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.grouped.problem import SKEWS, GroupedProblem
from blocktune.kernels.grouped.routing import routing_arguments
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.quantization.reference import has_tensor_scale


@dataclass(frozen=True, eq=False)
class GroupedOperands(Operands):
    """B and its scales have the experts as their batch, and `bias` is [experts, n].

    A tensor `alpha` is [experts, 2]: for the gate's rows and the up rows, or with no gate the first for all.
    """

    problem: GroupedProblem
    offsets: torch.Tensor | None = None  # [experts]: where each one's rows end, if they are sorted
    tokens: torch.Tensor | None = None  # [m]: the row of A for each sorted row, if the problem gathers
    ids: torch.Tensor | None = None  # [m]: each row's expert, if they are not sorted
    expert_map: torch.Tensor | None = None
    # Whether the weights and the routing are complete before the launch starts, even under dependent launch.
    starts_early: bool = False

    @property
    def routing_arguments(self) -> tuple[object, ...]:
        """The arguments that both kernels take, from `offsets` on."""
        routing = (
            (None,) * 6 if self.ids is None else routing_arguments(self.ids, self.expert_map, self.problem.experts)
        )
        return self.offsets, self.tokens, *routing, self.problem.groups


def trial_operands(problem: GroupedProblem, device: str) -> GroupedOperands:
    """Makes random operands with the first of the trials' routings. On the meta device they are placeholders."""
    weights = _weights(replace(problem.dense, m=1, batch=problem.experts, bias=False), device)
    rows = _operands(replace(problem.dense, m=problem.a_rows, n=2, bias=False), device)
    alpha = torch.rand(problem.experts, 2, device=device) + 0.5 if has_tensor_scale(problem.b) else 1.0
    bias = torch.randn(problem.experts, problem.n, device=device, dtype=torch.bfloat16) if problem.bias else None
    out, out_scale = empty_outputs(problem, rows.a)
    operands = GroupedOperands(problem, rows.a, weights.b, rows.a_scale, weights.b_scale, out, alpha, bias, out_scale)
    ids = torch.empty(problem.m, device=device) if device == "meta" else random_ids(problem, 0, device)
    return routed(replace(operands, starts_early=problem.order != "indexed"), ids)


def _operands(problem: Problem, device: str) -> Operands:
    return Operands.placeholder(problem) if device == "meta" else random_operands(problem, device, problem.m)


# A layer's two weights take gigabytes, and serve all its token counts.
_weights = lru_cache(maxsize=2)(_operands)


def routed(operands: GroupedOperands, ids: torch.Tensor) -> GroupedOperands:
    """Gives the operands a routing of local experts, which torch sorts if the problem asks for that."""
    problem, ids = operands.problem, ids.flatten().int()
    if not problem.is_sorted:
        return replace(operands, ids=ids)
    offsets, tokens = ids.new_empty(problem.experts), ids
    if not ids.is_meta:
        experts, rows = torch.where(ids < 0, problem.experts, ids).sort(stable=True)
        offsets = torch.searchsorted(experts, torch.arange(problem.experts, device=ids.device), right=True).int()
        tokens = (rows // problem.top_k).int()
    return replace(operands, offsets=offsets, tokens=tokens if problem.gathers else None)


def random_ids(problem: GroupedProblem, number: int, device: torch.device | str) -> torch.Tensor:
    """Returns [tokens, top_k] local experts, with -1 for those elsewhere. Numbers alternate between the `SKEWS`.

    Where a routing touches few experts, the next one takes others, so that no weight is still in L2.
    """
    generator = torch.Generator(device).manual_seed(number)
    ranks = torch.arange(max(problem.experts * problem.ep, problem.top_k), device=device) // problem.ep + 1.0
    shares = (ranks ** -SKEWS[number % len(SKEWS)]).expand(problem.tokens, -1)
    ids = torch.multinomial(shares, problem.top_k, generator=generator)
    ids[0, 0] -= ids[0, 0] % problem.ep  # So that there is some work.
    touched = (ids // problem.ep).unique(return_inverse=True)[1] + number * problem.m
    order = torch.randperm(problem.experts, generator=generator.manual_seed(0), device=device)
    return torch.where(ids % problem.ep == 0, order[touched % problem.experts], -1)


@lru_cache(maxsize=2)
def laid_out(
    b: torch.Tensor, b_scale: torch.Tensor | None, dtype: str, layout: WeightLayout
) -> tuple[torch.Tensor, torch.Tensor | None]:
    """Prepares a trial's weights, once for all the sets of inputs that share them."""
    weight = PreparedWeight.from_plain(b, b_scale, dtype, layout)
    return weight.values, weight.scale
