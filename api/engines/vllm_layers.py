"""Runs vLLM's linear layers and experts on blocktune's kernels. vLLM still loads, routes and sums over its ranks."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

import torch
from torch import Tensor
from vllm.model_executor.layers.fused_moe import FusedMoEMethodBase
from vllm.model_executor.layers.linear import LinearMethodBase, register_weight_loader_v2_supported_method
from vllm.model_executor.layers.quantization.utils.fp8_utils import (
    create_fp8_scale_parameter,
    create_fp8_weight_parameter,
    validate_fp8_block_shape,
)
from vllm.model_executor.parameter import BlockQuantScaleParameter
from vllm.model_executor.utils import replace_parameter, set_weight_attrs

from blocktune._experts.functional import moe, prepare_experts
from blocktune.engines.layers import BLOCK, held_experts, linear
from blocktune.engines.seams import moved_seam
from blocktune.engines.startup import Startup
from blocktune.engines.vllm_fusion import take_activation
from blocktune.kernels.experts.weights import PreparedExperts
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.grouped.problem import ExpertLayer

MXFP4_GROUP = 32


@register_weight_loader_v2_supported_method
class BlocktuneLinearMethod(LinearMethodBase):
    """It is no `Fp8LinearMethod`, so vLLM assumes nothing about its kernel, and gives it no quantized input."""

    def __init__(self, startup: Startup) -> None:
        self._startup = startup
        self._activation: str | None = None

    def create_weights(
        self, layer: Any, input_size_per_partition: int, output_partition_sizes: list[int],
        input_size: int, output_size: int, params_dtype: torch.dtype, **attributes: Any,
    ) -> None:  # fmt: skip
        k, sizes, loader = input_size_per_partition, output_partition_sizes, attributes.get("weight_loader")
        layer.logical_widths, layer.orig_dtype, layer.weight_block_size = sizes, params_dtype, [BLOCK, BLOCK]
        layer.input_size_per_partition, layer.output_size_per_partition = k, sum(sizes)
        validate_fp8_block_shape(layer, input_size, output_size, k, sizes, layer.weight_block_size)
        layer.register_parameter("weight", create_fp8_weight_parameter(sum(sizes), k, loader))
        scale = create_fp8_scale_parameter(BlockQuantScaleParameter, sizes, k, layer.weight_block_size, loader)
        layer.register_parameter("weight_scale_inv", scale)
        self._startup.when_built(partial(self._add, layer, sum(sizes), k))

    def _add(self, layer: Any, n: int, k: int) -> None:
        self._activation = take_activation(layer)
        self._startup.add_linear(n, k, layer.has_bias, self._activation)

    def process_weights_after_loading(self, layer: Any) -> None:
        for name in ("weight", "weight_scale_inv"):  # In 0.26, the compiler cannot trace vLLM's kinds of Parameter.
            replace_parameter(layer, name, getattr(layer, name).data)
        self._startup.compile()
        self._startup.warm_linear(layer.weight, layer.weight_scale_inv, layer.bias, self._activation)

    def apply(self, layer: Any, x: Tensor, bias: Tensor | None = None) -> Tensor:
        return linear(x, layer.weight, layer.weight_scale_inv, bias, self._activation)


class ExpertsMethod(FusedMoEMethodBase):
    """Calls `moe` directly. vLLM's modular kernel would add only the sending of tokens, which stays with vLLM."""

    dtype: ClassVar[str]
    activations: ClassVar[Mapping[str, str]]  # blocktune's names, by vLLM's
    scale_name: ClassVar[str]
    supports_eplb = True
    topk_indices_dtype = torch.int32  # Another type would need other binaries.

    def __init__(self, moe: Any, startup: Startup) -> None:
        super().__init__(moe)
        self._startup, self._activation, self._form = startup, self.activations[moe.activation.value], ""

    def empty_weight(self, experts: int, n: int, k: int) -> tuple[Tensor, Tensor]:
        """Returns values and scales in the form that vLLM's loader fills."""
        raise NotImplementedError

    def create_weights(
        self, layer: Any, num_experts: int, hidden_size: int, intermediate_size_per_partition: int,
        params_dtype: torch.dtype, **attributes: Any,
    ) -> None:  # fmt: skip
        ep = ceil_div(self.moe.num_experts, num_experts)
        sizes = num_experts * ep, self.moe.experts_per_token, hidden_size, intermediate_size_per_partition
        described = ExpertLayer(*sizes, self.dtype, self._activation, self.moe.has_bias, ep)
        layer.num_experts, layer.orig_dtype = num_experts, params_dtype
        for weight, problem in zip(("w13", "w2"), described.problems(1), strict=True):
            bias = torch.zeros(num_experts, problem.n, dtype=params_dtype) if problem.bias else None
            tensors = *self.empty_weight(num_experts, problem.n, problem.k), bias
            for name, tensor in zip(self._names(weight), tensors, strict=True):
                if tensor is not None:
                    layer.register_parameter(name, parameter := torch.nn.Parameter(tensor, requires_grad=False))
                    set_weight_attrs(parameter, attributes | ({"quant_method": "block"} if "scale" in name else {}))
        self._startup.add_experts(described)

    def process_weights_after_loading(self, layer: Any) -> None:
        (w13, w13_scale, w13_bias), (w2, w2_scale, w2_bias) = self._tensors(layer)
        prepared = prepare_experts(
            w13, w13_scale, w2, w2_scale, dtype=self.dtype, activation=self._activation,
            interleaved=self._activation == "gpt_oss", w13_bias=w13_bias, w2_bias=w2_bias,
        )  # fmt: skip
        self._form = prepared.form
        for weight, projection in (("w13", prepared.w13), ("w2", prepared.w2)):
            for name, tensor in zip(self._names(weight), projection[:3], strict=True):
                if tensor is not None:
                    replace_parameter(layer, name, tensor.view(getattr(layer, name).dtype))
        self._startup.compile()
        self._startup.warm_experts(self._experts(layer), self.moe.experts_per_token, layer.expert_map)

    def get_fused_moe_quant_config(self, layer: Any) -> None:
        """Only vLLM's own kernels read one."""

    def apply(
        self, layer: Any, x: Tensor, topk_weights: Tensor, topk_ids: Tensor,
        shared_experts: Any, shared_experts_input: Tensor | None,
    ) -> Tensor:  # fmt: skip
        """vLLM's runner calls the shared experts itself, since this method has no modular kernel."""
        return moe(x, self._experts(layer), topk_ids, topk_weights.float(), expert_map=layer.expert_map)

    def _names(self, weight: str) -> tuple[str, str, str]:
        return f"{weight}_weight", f"{weight}_{self.scale_name}", f"{weight}_bias"

    def _tensors(self, layer: Any) -> list[list[Any]]:
        return [[layer._parameters.get(name) for name in self._names(weight)] for weight in ("w13", "w2")]

    def _experts(self, layer: Any) -> PreparedExperts:
        w13, w2 = self._tensors(layer)
        return held_experts(w13, w2, self._form)


class BlocktuneFp8Experts(ExpertsMethod):
    dtype, scale_name = "fp8", "weight_scale_inv"
    activations: ClassVar = {
        "silu": "swiglu", "gelu": "geglu", "gelu_tanh": "geglu_tanh",
        "silu_no_mul": "silu", "gelu_no_mul": "gelu", "gelu_tanh_no_mul": "gelu_tanh", "relu2_no_mul": "relu2",
    }  # fmt: skip

    def empty_weight(self, experts: int, n: int, k: int) -> tuple[Tensor, Tensor]:
        scale = torch.ones(experts, n // BLOCK, k // BLOCK, dtype=torch.float32)
        return torch.empty(experts, n, k, dtype=torch.float8_e4m3fn), scale


class BlocktuneMxfp4Experts(ExpertsMethod):
    dtype, scale_name = "bf16xmxfp4", "weight_scale"
    activations: ClassVar = {"swigluoai": "gpt_oss"}
    weight_dtype = "gpt_oss_mxfp4"  # The model's loader reads this.

    def maybe_roundup_sizes(self, hidden_size: int, intermediate_size_per_partition: int, *_: Any) -> tuple[int, int]:
        """The loader gives each rank whole groups. The last rank may get fewer, and its zeros add nothing."""
        return hidden_size, ceil_div(intermediate_size_per_partition, MXFP4_GROUP) * MXFP4_GROUP

    def empty_weight(self, experts: int, n: int, k: int) -> tuple[Tensor, Tensor]:
        values, scale = (torch.zeros(experts, n, k // size, dtype=torch.uint8) for size in (2, MXFP4_GROUP))
        return values, scale


for ours, theirs in ((BlocktuneLinearMethod, LinearMethodBase), (ExpertsMethod, FusedMoEMethodBase)):
    if (found := list(inspect.signature(theirs.apply).parameters)) != list(inspect.signature(ours.apply).parameters):
        raise moved_seam("vllm", f"{theirs.__name__}.apply takes {', '.join(found[1:])}")
