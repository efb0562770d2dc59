"""The calls that an engine's layers make. They read the layer's tensors each time, since an engine may move them."""

from collections.abc import Sequence

import torch
from torch import Tensor

from blocktune._gemm.eager import eager_gemm
from blocktune.kernels.experts.weights import PreparedExperts, Projection
from blocktune.kernels.gemm.problem import output_columns
from blocktune.kernels.gpus import local_gpu
from blocktune.kernels.grouped.problem import MAX_EXPERTS
from blocktune.kernels.tensors import as_bytes

BLOCK = 128


def why_not_model(dtype: torch.dtype, has_lora: object, is_batch_invariant: object) -> dict[str, object]:
    """Returns the reasons to leave a whole model to the engine, each with whether it holds."""
    return {
        "blocktune's fast kernels need a Hopper GPU": not has_fast_kernels(),
        "the model is not in bf16": dtype != torch.bfloat16,
        "LoRA is on": has_lora,
        "results must not depend on the batch": is_batch_invariant,
    }


def why_not_experts(experts: int, hidden: int, intermediate: int, dtype: str) -> dict[str, object]:
    return {
        f"a GPU has more than {MAX_EXPERTS:,} experts": experts > MAX_EXPERTS,
        "the experts' sizes are not whole blocks": dtype == "fp8" and (hidden % BLOCK or intermediate % BLOCK),
    }


def has_fast_kernels() -> bool:
    return (gpu := local_gpu()) is not None and gpu.chip.wgmma


def linear(x: Tensor, weight: Tensor, scale: Tensor, bias: Tensor | None, activation: str | None = None) -> Tensor:
    run = torch.ops.blocktune.engine_linear if torch.compiler.is_compiling() else _linear
    out = run(x.reshape(-1, x.shape[-1]), weight, scale, bias, activation)
    return out.view(*x.shape[:-1], out.shape[1])


def held_experts(w13: Sequence[Tensor | None], w2: Sequence[Tensor | None], form: str) -> PreparedExperts:
    """Takes each weight's values, scales and bias, as `prepare_experts` has laid them out."""
    return PreparedExperts(_projection(*w13), _projection(*w2), form)  # type: ignore[arg-type]


def _projection(values: Tensor, scale: Tensor, bias: Tensor | None) -> Projection:
    return Projection(as_bytes(values.detach()), scale.detach(), None if bias is None else bias.detach(), None)


def _linear(x: Tensor, weight: Tensor, scale: Tensor, bias: Tensor | None, activation: str | None) -> Tensor:
    return eager_gemm(x, weight, None, scale, "fp8", None, x.dtype, None, None, False, bias, activation)


# `gemm`'s operator takes split-K's counters from a small reserve, as the compiler's CUDA graphs require. An engine
# captures thousands of graphs by itself, so this one takes them from each graph's own memory.
torch.library.define(
    "blocktune::engine_linear", "(Tensor x, Tensor weight, Tensor scale, Tensor? bias, str? activation) -> Tensor"
)
torch.library.impl("blocktune::engine_linear", "default", _linear)


@torch.library.register_fake("blocktune::engine_linear")
def _linear_result(x: Tensor, weight: Tensor, scale: Tensor, bias: Tensor | None, activation: str | None) -> Tensor:
    return x.new_empty((x.shape[0], output_columns(weight.shape[0], activation)))
