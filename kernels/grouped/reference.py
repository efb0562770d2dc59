"""Computes a grouped GEMM's reference with the dense one's, and checks the rows that have an expert."""

from dataclasses import replace

import torch
import triton

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.checking import Checker, Reference
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.reference import QuantizedChecker, gemm_reference, reset_outputs
from blocktune.kernels.grouped.inputs import GroupedOperands
from blocktune.kernels.operation import Inputs

# The elements of the operands and results that are in fp32 at one time.
MAX_ELEMENTS = 2**27


def rows_and_experts(operands: GroupedOperands) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the rows that have an expert, sorted by it, and those experts. Any ids must be local ones."""
    if operands.offsets is None:
        assert operands.ids is not None
        experts, rows = operands.ids.long().sort(stable=True)
        return rows[experts >= 0], experts[experts >= 0]
    rows = torch.arange(int(operands.offsets[-1]), device=operands.offsets.device)
    return rows, torch.searchsorted(operands.offsets, rows, right=True)


def grouped_reference(operands: GroupedOperands) -> Reference:
    """Returns the results of `rows_and_experts`' rows, in that order. The weights must be plain.

    Each expert's rows are cut into runs of one length, so that many runs make one batch of the dense reference.
    """
    problem, (rows, experts) = operands.problem, rows_and_experts(operands)
    sources = rows // problem.top_k if problem.gathers else rows
    sources = sources if operands.tokens is None else operands.tokens[rows].long()
    length = triton.next_power_of_2(max(len(rows) // problem.experts, 1))
    within = (torch.arange(len(rows), device=rows.device) - torch.searchsorted(experts, experts)) % length
    runs, owners = (within == 0).cumsum(0) - 1, experts[within == 0]
    padded = rows.new_zeros((len(owners), length)).index_put_((runs, within), sources)
    result, tolerance = (torch.empty(len(rows), problem.out_n, device=rows.device) for _ in range(2))
    step = max(MAX_ELEMENTS // max((problem.n + length) * problem.k + 4 * length * problem.n, 1), 1)
    for first in range(0, len(owners), step):
        part = gemm_reference(_batch(operands, padded[first : first + step], owners[first : first + step]))
        at = ((runs >= first) & (runs < first + step)).nonzero()[:, 0]
        for whole, values in ((result, part.result), (tolerance, torch.as_tensor(part.tolerance))):
            whole[at] = values[runs[at] - first, within[at]]
    return Reference(result, tolerance)


def _batch(operands: GroupedOperands, sources: torch.Tensor, experts: torch.Tensor) -> Operands:
    problem, alpha, bias = operands.problem, operands.alpha, operands.bias
    a, a_scale = (None if each is None else each[0][sources] for each in (operands.a, operands.a_scale))
    if isinstance(alpha, torch.Tensor):
        alpha = alpha[experts][:, None, (torch.arange(problem.n, device=alpha.device) >= problem.out_n).long()]
    assert a is not None
    return Operands(
        replace(problem.dense, m=sources.shape[1], batch=len(experts)), a, operands.b[experts],
        a_scale, None if operands.b_scale is None else operands.b_scale[experts],
        operands.out, alpha, None if bias is None else bias[experts][:, None], operands.out_scale,
    )  # fmt: skip


class GroupedChecker(Checker):
    """Checks sets of inputs that differ from the first only in their routing."""

    def __init__(self, operands: GroupedOperands) -> None:
        self._operands = operands
        self._by_routing: dict[torch.Tensor, tuple[torch.Tensor | slice, Checker]] = {}

    def reset(self, inputs: Inputs, config: BaseConfig | None = None) -> None:
        reset_outputs(inputs, self._operands.problem.out_format)

    def mismatch(self, inputs: Inputs) -> str | None:
        routing = {name: inputs[name] for name in ("offsets", "tokens", "ids")}
        key = routing["ids"] if routing["offsets"] is None else routing["offsets"]
        if key not in self._by_routing:
            operands = replace(self._operands, **routing)
            reference, rows = grouped_reference(operands), rows_and_experts(operands)[0]
            is_quantized, problem = operands.out_scale is not None, operands.problem
            checker = QuantizedChecker(reference, problem.out_format) if is_quantized else Checker({"out": reference})
            self._by_routing[key] = slice(len(rows)) if problem.is_sorted else rows, checker
        chosen, checker = self._by_routing[key]
        return checker.mismatch(
            {name: inputs[name][0, chosen] for name in ("out", "out_scale") if inputs[name] is not None}
        )
