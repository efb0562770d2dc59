"""The public functions of a mixture-of-experts layer."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from blocktune._experts.custom_ops import traced_grouped_gemm, traced_moe
from blocktune._experts.eager import eager_grouped_gemm, eager_moe
from blocktune.configs.tables import gpu_named
from blocktune.kernels.experts.arguments import require_experts
from blocktune.kernels.experts.weights import PreparedExperts, Projection, prepared_experts
from blocktune.kernels.gemm.arguments import require_no_gradient
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gpus import gpu_at
from blocktune.kernels.prepared import PreparedWeight


def prepare_experts(
    w13: Tensor, w13_scale: Tensor, w2: Tensor, w2_scale: Tensor,
    *, dtype: str = "fp8", activation: str = "swiglu", interleaved: bool = False,
    w13_bias: Tensor | None = None, w2_bias: Tensor | None = None,
    w13_tensor_scale: Tensor | None = None, w2_tensor_scale: Tensor | None = None,
) -> PreparedExperts:  # fmt: skip
    """Lays out the weights of E experts once, for `moe`. Tensors that suit the kernels as they are, are not copied.

    `w13` is [E, 2I, H] with the gate's rows first, or alternating with the up rows if `interleaved`. `w2` is [E, H, I].
    Values and scales are `gemm`'s, with E in front. NVFP4's tensor scales are [E], or for `w13` also [E, 2].
    """
    gpu = gpu_at(w13.device.index) if getattr(w13, "is_cuda", False) else gpu_named(None)
    given = Projection(w13, w13_scale, w13_bias, w13_tensor_scale), Projection(w2, w2_scale, w2_bias, w2_tensor_scale)
    return prepared_experts(*given, dtype, activation, interleaved, gpu)


def moe(
    x: Tensor, experts: PreparedExperts, topk_ids: Tensor, topk_weights: Tensor,
    *, expert_map: Tensor | None = None, out: Tensor | None = None,
    configs: Sequence[Config | Mapping[str, Any]] | None = None,
) -> Tensor:  # fmt: skip
    """Returns for each row of x[M, H] the sum of its experts' outputs times their `topk_weights`.

    `topk_ids` and `topk_weights` are [M, T]. `expert_map[id]` is the local expert. An id of -1, one that is out of
    range, and one whose expert lives elsewhere add zero. `configs` are gate_up's and down's, by default `lookup`'s.
    """
    require_experts(experts)
    require_no_gradient(x=x, topk_weights=topk_weights)
    run = traced_moe if torch.compiler.is_compiling() else eager_moe
    return run(x, experts, topk_ids, topk_weights, expert_map, out, configs)


def grouped_gemm(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None, offsets: Tensor,
    *, dtype: str = "fp8", out_dtype: torch.dtype | str | None = None, config: Config | Mapping[str, Any] | None = None,
) -> Tensor:  # fmt: skip
    """Multiplies each row of A[rows, k] by the transposed weight of its expert, in B[E, n, k].

    The rows are sorted by expert, and int32 `offsets[e]` is the end of expert e's. Rows past the last offset are left
    unwritten. The other arguments are `gemm`'s.
    """
    require_no_gradient(a=a, b=b, a_scale=a_scale, b_scale=b_scale)
    run = traced_grouped_gemm if torch.compiler.is_compiling() else eager_grouped_gemm
    return run(a, b, a_scale, b_scale, offsets, dtype, out_dtype, config)
