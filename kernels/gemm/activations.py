"""The activations of an epilogue, each in Triton and in torch. The Triton ones take a tile or a scalar."""

import torch
import torch.nn.functional as F
import triton
import triton.language as tl

from blocktune.kernels.gemm.problem import GATED

GPT_OSS_SLOPE, GPT_OSS_LIMIT = tl.constexpr(1.702), tl.constexpr(7.0)


@triton.jit
def times_sigmoid(x, y):
    """Returns x · σ(y)."""
    return x / (1.0 + tl.exp2(y * -1.4426950408889634))


@triton.jit
def activate(x, NAME: tl.constexpr):
    """Applies a plain activation, or a gated one's function of its gate."""
    if NAME == "silu" or NAME == "swiglu":
        x = times_sigmoid(x, x)
    elif NAME == "gelu" or NAME == "geglu":
        x = x * 0.5 * (1.0 + tl.erf(x * 0.7071067811865476))
    elif NAME == "gelu_tanh" or NAME == "geglu_tanh":
        x = times_sigmoid(x, x * (x * x * 0.07135481627260025 + 1.5957691216057308))  # (1 + tanh(y)) / 2 = σ(2y)
    elif NAME == "relu2":
        x = tl.maximum(x, 0.0, tl.PropagateNan.ALL)
        x *= x
    elif NAME == "gpt_oss":
        x = tl.minimum(x, GPT_OSS_LIMIT, tl.PropagateNan.ALL)
        x = times_sigmoid(x, x * GPT_OSS_SLOPE)
    return x


@triton.jit
def activate_gated(gate, up, NAME: tl.constexpr):
    if NAME == "gpt_oss":
        up = tl.maximum(tl.minimum(up, GPT_OSS_LIMIT, tl.PropagateNan.ALL), -GPT_OSS_LIMIT, tl.PropagateNan.ALL) + 1.0
    return activate(gate, NAME) * up


def activated(sums: torch.Tensor, name: str) -> torch.Tensor:
    """Applies an activation in torch. A gated one takes its gate from the first half of the columns."""
    x, up = sums.tensor_split(2, -1) if name in GATED else (sums, None)
    if name in ("silu", "swiglu"):
        x = F.silu(x)
    elif name.startswith(("gelu", "geglu")):
        x = F.gelu(x, approximate="tanh" if name.endswith("tanh") else "none")
    elif name == "relu2":
        x = x.relu().square()
    elif name == "gpt_oss" and up is not None:
        limit = GPT_OSS_LIMIT.value
        x, up = x.clamp(max=limit), up.clamp(-limit, limit) + 1
        x = x * torch.sigmoid(GPT_OSS_SLOPE.value * x)
    return x if up is None else x * up
