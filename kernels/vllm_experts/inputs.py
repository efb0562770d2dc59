"""Makes a trial's tensors from the grouped GEMM's, lays a routing out as vLLM's kernel reads it, and checks results."""

from dataclasses import replace
from typing import NamedTuple

import torch

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.checking import Checker
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.grouped.inputs import GroupedOperands, trial_operands
from blocktune.kernels.grouped.op import GROUPED_GEMM
from blocktune.kernels.grouped.reference import GroupedChecker
from blocktune.kernels.operation import Inputs
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.kernels.vllm_gemm.config import MAX_TILE

GEMMS = ("gate_up", "down")


class Alignment(NamedTuple):
    """A routing, cut into tiles that each have one expert. The fields have the names of vLLM's arguments."""

    sorted_token_ids: torch.Tensor | None  # each tile's rows, padded with their count; None if each row has a tile
    expert_ids: torch.Tensor  # each tile's expert
    num_tokens_post_padded: torch.Tensor  # [1]: where the last tile ends


def trial_inputs(problem: ExpertsProblem, device: str) -> Inputs:
    # The kernel leaves its results in the routing's own order, whether or not it sorts the rows.
    gate_up, down = (trial_operands(replace(gemm, is_sorted=False), device) for gemm in problem.gemms)
    # Powers of two, which the check can divide out exactly.
    weights = 0.5 ** torch.randint(6, (problem.m, problem.top_k), device=device).float()
    return _with_routing({"problem": problem, "topk_weights": weights}, gate_up, down)


def input_sets(inputs: Inputs, count: int) -> list[Inputs]:
    """Takes the grouped GEMM's sets, whose routings are the same for both GEMMs."""
    firsts, seconds = (GROUPED_GEMM.input_sets(dict(vars(inputs[name])), count)[1:] for name in GEMMS)
    pairs = zip(firsts, seconds, strict=True)
    return [inputs, *(_with_routing(inputs, GroupedOperands(**up), GroupedOperands(**down)) for up, down in pairs)]


def _with_routing(inputs: Inputs, gate_up: GroupedOperands, down: GroupedOperands) -> Inputs:
    """Aligns the routing for every height of a tile now, since a timing's graph must hold only the GEMMs."""
    assert gate_up.ids is not None
    heights = (1 << power for power in range(MAX_TILE.bit_length()))
    alignments = {height: aligned(inputs["problem"], gate_up.ids, height) for height in heights}
    return inputs | {"gate_up": gate_up, "down": down, "alignments": alignments}


def aligned(problem: ExpertsProblem, ids: torch.Tensor, tile_m: int) -> Alignment:
    """Takes each row's local expert. Rows with -1, whose experts are on other GPUs, get no tile."""
    length = problem.padded_rows(tile_m)
    if not problem.is_sorted:
        return Alignment(None, ids, ids.new_full((1,), length))
    rows, owners = ids.new_full((length,), problem.rows), ids.new_full((ceil_div(length, tile_m),), -1)
    if ids.is_meta:
        return Alignment(rows, owners, ids.new_empty(1))
    experts, order = ids.long().sort(stable=True)
    experts, order = experts[experts >= 0], order[experts >= 0]
    within = torch.arange(len(experts), device=ids.device) - torch.searchsorted(experts, experts)
    tiles = (within % tile_m == 0).cumsum(0) - 1
    rows[tiles * tile_m + within % tile_m], owners[tiles] = order.int(), experts.int()
    return Alignment(rows, owners, ((owners >= 0).sum() * tile_m).int().view(1))


class ExpertsChecker(Checker):
    """Checks both GEMMs' rows that have an expert on this GPU."""

    def __init__(self, inputs: Inputs) -> None:
        self._checkers = {name: GroupedChecker(inputs[name]) for name in GEMMS}

    def reset(self, inputs: Inputs, config: BaseConfig | None = None) -> None:
        for name, checker in self._checkers.items():
            checker.reset(dict(vars(inputs[name])))

    def mismatch(self, inputs: Inputs) -> str | None:
        gate_up, down = (inputs[name] for name in GEMMS)
        unweighted = replace(down, out=down.out / inputs["topk_weights"].view(-1, 1).to(down.out.dtype))
        for name, operands in zip(GEMMS, (gate_up, unweighted), strict=True):
            if fault := self._checkers[name].mismatch(vars(operands)):
                return f"in {name}, {fault}"
        return None
