"""Checks an expert layer's weights, and holds them in the layout that the grouped kernels read."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import torch

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import DTYPES, ceil_div
from blocktune.kernels.gemm.arguments import CheckedOperand, checked_weight, require_clear_groups
from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.problem import ACTIVATIONS, GATED, output_columns
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.problem import EXPERT_DTYPES, ExpertLayer, GroupedProblem
from blocktune.kernels.prepared import LAYOUT_VERSION, PreparedWeight
from blocktune.kernels.quantization.launch import FLOATS
from blocktune.kernels.quantization.reference import has_tensor_scale
from blocktune.kernels.tensors import aligned, as_bytes, require_one_device, require_shape, stored_dtype


class Projection(NamedTuple):
    """One weight of all the experts, with E in front of each tensor. One-byte types are viewed as uint8."""

    values: torch.Tensor
    scale: torch.Tensor
    bias: torch.Tensor | None
    tensor_scale: torch.Tensor | None  # as `GroupedOperands.alpha`


@dataclass(frozen=True, eq=False)
class PreparedExperts:
    """An expert layer's weights, as `prepare_experts` returns them."""

    w13: Projection
    w2: Projection
    form: str  # All that the tensors do not say, as JSON. `torch.compile` then checks one string for the layer.

    def to(self, device: torch.device | str) -> "PreparedExperts":
        w13, w2 = (Projection(*(t if t is None else t.to(device) for t in each)) for each in (self.w13, self.w2))  # type: ignore[arg-type]
        return replace(self, w13=w13, w2=w2)

    def plain(self) -> tuple[Projection, Projection]:
        """Returns the tensors that this was prepared from. A tensor scale is [E, 2] with a gate, and else [E, 1]."""
        (first, second), layout = problems_of(self.form, 1, 1, 0)
        w13, w2 = _plain(self.w13, first, layout), _plain(self.w2, second, layout)
        group = json.loads(self.form).get("interleaved_group")
        return _interleaved(w13, group, first.group_n) if group else w13, w2


torch.serialization.add_safe_globals([PreparedExperts, Projection])


@lru_cache(maxsize=4096)
def problems_of(
    form: str, tokens: int, top_k: int, all_experts: int
) -> tuple[tuple[GroupedProblem, ...], WeightLayout]:
    """Returns the layer's two problems, and its weights' layout. `all_experts` is the length of any `expert_map`."""
    known = json.loads(form)
    if known["layout_version"] != LAYOUT_VERSION:
        raise InputError(
            f"experts was prepared in layout version {known['layout_version']}, expected {LAYOUT_VERSION}."
        )
    ep = max(ceil_div(all_experts, known["experts"]), 1)
    layer = ExpertLayer(known["experts"] * ep, top_k, ep=ep, **known["layer"])
    problems = tuple(
        replace(problem, **own) for problem, own in zip(layer.problems(tokens), known["weights"], strict=True)
    )
    return problems, WeightLayout(fragments=known["fragments"])


def prepared_experts(
    w13: Projection, w2: Projection, dtype: str, activation: str, interleaved: bool, gpu: Gpu
) -> PreparedExperts:
    """Takes the tensors as a user gives them."""
    require_choice("dtype", dtype, EXPERT_DTYPES)
    require_choice("activation", activation, ACTIVATIONS)
    require_choice(f"interleaved with {activation}", interleaved, (False, True) if activation in GATED else (False,))
    first, second = _checked("w13", w13, dtype), _checked("w2", w2, dtype)
    _require_one_device(w13=w13.values, w2=w2.values)
    experts, hidden, intermediate = first.batch[0], first.k, output_columns(first.rows, activation)
    ExpertLayer(experts, 1, hidden, intermediate, dtype, activation)
    if activation in GATED and first.rows % 2:
        raise InputError(f"w13 has {first.rows} rows for each expert, expected as many gate rows as up rows.")
    because = f", since w13 has {experts} experts, H = {hidden} and I = {intermediate} with {activation}"
    require_shape("w2", w2.values, (experts, hidden, intermediate // DTYPES[dtype].b.packing), because)
    if first.fnuz != second.fnuz:
        raise InputError(f"w2 is {w2.values.dtype}, expected {w13.values.dtype}, the type of w13.")
    interleaved_group = (first.group_rows or 1) if interleaved else None
    if interleaved_group:
        w13 = _gate_first(w13, interleaved_group)

    layout = WeightLayout(fragments=DTYPES[dtype].b.packing == 2 and gpu.chip.wgmma)
    form = {
        "experts": experts,
        "layer": {"hidden": hidden, "intermediate": intermediate, "dtype": dtype, "activation": activation},
        "weights": [
            {"group_n": _checked(name, given, dtype).group_rows, "fnuz": first.fnuz, "bias": given.bias is not None}
            for name, given in (("w13", w13), ("w2", w2))
        ],
        "fragments": layout.fragments,
        "layout_version": LAYOUT_VERSION,
        "interleaved_group": interleaved_group,
    }
    # One after the other, so that the copy with the gate rows first is freed early.
    w13 = _laid_out(w13, _tensor_scale("w13", w13, dtype, activation in GATED), dtype, layout)
    w2 = _laid_out(w2, _tensor_scale("w2", w2, dtype, False), dtype, layout)
    return PreparedExperts(w13, w2, json.dumps(form))


def _require_one_device(**tensors: torch.Tensor | None) -> None:
    """Lets all be on the meta device, where a model is made ready for its weights."""
    if not all(tensor.is_meta for tensor in tensors.values() if tensor is not None):
        require_one_device(**tensors)


def _checked(name: str, given: Projection, dtype: str) -> CheckedOperand:
    if not isinstance(given.values, torch.Tensor) or given.values.dim() != 3 or given.scale is None:
        found = f"has shape {list(given.values.shape)}" if torch.is_tensor(given.values) else "is no tensor"
        found = "has no scales" if given.scale is None else found
        raise InputError(f"{name} {found}, expected [experts, rows, k] values and their scales.")
    try:
        checked = checked_weight(given.values, given.scale, dtype, DTYPES[dtype].b.group_k)
        require_clear_groups("b_scale", checked, may_be_transposed=True)
    except InputError as error:
        raise InputError(f"In {name} (b) and {name}_scale (b_scale), {error}") from None
    if given.bias is not None:
        if getattr(given.bias, "dtype", None) not in FLOATS:
            raise InputError(f"{name}_bias is {getattr(given.bias, 'dtype', given.bias)}, expected a tensor of floats.")
        require_shape(f"{name}_bias", given.bias, (*checked.batch, checked.rows))
    _require_one_device(**{name: given.values, f"{name}_scale": given.scale, f"{name}_bias": given.bias})
    return checked


def _tensor_scale(name: str, given: Projection, dtype: str, is_gated: bool) -> torch.Tensor | None:
    scale: Any = given.tensor_scale
    if not has_tensor_scale(DTYPES[dtype].b):
        if scale is not None:
            raise InputError(f"{name}_tensor_scale is given, expected None, since {dtype} has no such scale.")
        return None
    experts = len(given.values)
    scale = torch.ones(experts) if scale is None else scale
    shapes = [(experts,), (experts, 1), *[(experts, 2)] * is_gated]
    if not (isinstance(scale, torch.Tensor) and scale.is_floating_point() and scale.shape in shapes):
        expected = f"[{experts}]" + f", or [{experts}, 2] for the gate and the up rows" * is_gated
        raise InputError(f"{name}_tensor_scale is not what NVFP4 takes, expected a tensor of floats, {expected}.")
    return scale.detach().to(given.values.device, torch.float32).view(experts, -1).expand(-1, 2).contiguous()


def _gate_first(w13: Projection, group: int) -> Projection:
    """Parts alternating gate and up rows. A block's scale is then repeated for blocks of at most half its height."""
    rows = w13.values.shape[1]
    order = torch.arange(rows, device=w13.values.device).view(-1, 2).T.flatten()
    step = math.gcd(max(group // 2, 1), rows // 2)
    return _rows(w13, order, order[::step] // group)


def _interleaved(w13: Projection, group: int, held_group: int) -> Projection:
    """Undoes `_gate_first`."""
    rows = w13.values.shape[1]
    order = torch.arange(rows, device=w13.values.device).view(2, -1).T.flatten()
    return _rows(w13, order, order[::group] // held_group)


def _rows(w13: Projection, order: torch.Tensor, scale_order: torch.Tensor) -> Projection:
    values, scale = (
        as_bytes(tensor)[:, chosen].view(tensor.dtype)
        for tensor, chosen in ((w13.values, order), (w13.scale, scale_order))
    )
    return w13._replace(values=values, scale=scale, bias=None if w13.bias is None else w13.bias[:, order])


def _plain(held: Projection, problem: GroupedProblem, layout: WeightLayout) -> Projection:
    format, values, scale = problem.b, held.values, held.scale
    assert format.scale is not None
    if layout.fragments:
        shape = problem.n, problem.k // format.packing
        values, scale = _by_expert(lambda b, s: PreparedWeight(b, s, problem.dtype, shape, layout).plain(), held)
    columns = 2 if problem.activation in GATED else 1
    tensor_scale = None if held.tensor_scale is None else held.tensor_scale[:, :columns].contiguous()
    values, scale = values.view(stored_dtype(format.element)), scale.view(stored_dtype(format.scale))
    return Projection(values, scale, held.bias, tensor_scale)


def _by_expert(reorder: Callable[..., tuple[Any, Any]], given: Projection) -> tuple[torch.Tensor, torch.Tensor]:
    """Reorders one expert at a time, since that takes several times the weight's memory."""
    values, scale = as_bytes(given.values.detach()), as_bytes(given.scale.detach())
    if values.is_meta:
        return reorder(values, scale)
    new_values, new_scale = (each.new_empty((len(values), *each.shape)) for each in reorder(values[0], scale[0]))
    for expert in range(len(values)):
        new_values[expert], new_scale[expert] = reorder(values[expert], scale[expert])
    return new_values, new_scale


def _laid_out(given: Projection, tensor_scale: torch.Tensor | None, dtype: str, layout: WeightLayout) -> Projection:
    tensors = as_bytes(given.values.detach()), as_bytes(given.scale.detach())
    if layout.fragments:
        tensors_of = attrgetter("values", "scale")
        tensors = _by_expert(lambda b, scale: tensors_of(PreparedWeight.from_plain(b, scale, dtype, layout)), given)
    values, scale = (aligned(tensor.contiguous()) for tensor in tensors)
    return Projection(values, scale, None if given.bias is None else given.bias.detach().contiguous(), tensor_scale)
