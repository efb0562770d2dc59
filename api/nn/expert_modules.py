"""Recognizes transformers' modules of fused experts, and works out what each computes."""

from typing import Any, NamedTuple

import torch
from torch import nn

from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.activations import activated
from blocktune.kernels.gemm.problem import ACTIVATIONS, GATED
from blocktune.nn.weights import SCALE_SUFFIX
from blocktune.spaces.workloads.weights import stated_top_k

_PROBE_COLUMNS, _PROBE_VALUES = 2, 4096


class ExpertForm(NamedTuple):
    """What a module's tensors do not say."""

    activation: str
    interleaved: bool
    transposed: bool  # whether its float weights are [E, k, n]
    top_k: int

    @property
    def names(self) -> tuple[str, str]:
        return "gate_up_proj" if self.activation in GATED else "up_proj", "down_proj"


def is_fused_experts(module: nn.Module) -> bool:
    """Tells whether transformers' experts interface runs the module, which fixes its arguments and names."""
    return getattr(type(module).forward, "__globals__", {}).get("__name__") == "transformers.integrations.moe"


def form_of(module: Any, parent: nn.Module) -> ExpertForm:
    """Raises unless `moe` computes just what the module does."""
    if getattr(module, "has_post_expert_norm", False) or getattr(module, "_is_expert_parallel", False):
        raise InputError("it normalizes each expert's output or spans several GPUs, expected neither.")
    if (top_k := stated_top_k(*parent.modules(), module.config)) is None:
        raise InputError("neither its router nor its config has a top k, expected one.")
    form = ExpertForm(*_activation(module), module.is_transposed, top_k)
    known = [name + suffix for name in form.names for suffix in ("", "_bias", SCALE_SUFFIX)]
    if others := [name for name in module.state_dict() if name not in known]:
        raise InputError(f"it also holds {', '.join(others)}, expected only weights, biases and block scales.")
    return form


def _activation(module: Any) -> tuple[str, bool]:
    """Runs the module's own code on sums from 0.01 to 10,000, since only that shows a clamp or the rows' order."""
    with torch.device("cpu"), torch.no_grad(), torch.autocast("cpu", enabled=False):
        draws = torch.rand(2, _PROBE_VALUES, 2 * _PROBE_COLUMNS, generator=torch.Generator().manual_seed(0)).float()
        sums = 10 ** (6 * draws[0] - 2) * (draws[1] - 0.5).sign()
        try:
            found = (module._apply_gate if module.has_gate else module.act_fn)(sums.clone())
        except RuntimeError:  # It has weights or sizes of its own.
            found = sums[:0]
        for name in (name for name in ACTIVATIONS if (name in GATED) == module.has_gate):
            for interleaved in (False, True)[: 1 + module.has_gate]:
                ordered = torch.cat((sums[:, 0::2], sums[:, 1::2]), 1) if interleaved else sums
                expected = activated(ordered, name)
                slack = 1e-5 * (ordered[:, _PROBE_COLUMNS:].abs() + 1 if module.has_gate else 1)
                if found.shape == expected.shape and ((found - expected).abs() <= slack + 1e-5 * expected.abs()).all():
                    return name, interleaved
    raise InputError(f"blocktune lacks the activation of {type(module).__name__}.")
