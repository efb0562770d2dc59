"""Runs SGLang's block-FP8 linear layers and experts on blocktune's kernels.

SGLang loads the model as it always does. Each layer then gets our function in place of its own, and keeps its weights.
So SGLang's function can still serve a call that we do not know, such as one whose input is quantized already.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from sglang.srt.layers.moe.moe_runner.triton import fused_experts_none_to_triton
from sglang.srt.layers.moe.token_dispatcher.standard import StandardCombineInput
from sglang.srt.layers.quantization.fp8 import Fp8LinearMethod, Fp8MoEMethod
from sglang.srt.layers.quantization.fp8_utils import get_fp8_gemm_runner_backend
from sglang.srt.model_executor.model_runner import ModelRunner
from sglang.srt.plugins.hook_registry import HookRegistry, HookType
from sglang.srt.runtime_context import get_exec, get_lora, get_parallel, get_schedule
from torch import Tensor

from blocktune._experts.functional import moe, prepare_experts
from blocktune.engines.layers import BLOCK, held_experts, linear, why_not_experts, why_not_model
from blocktune.engines.seams import first_reason, moved_seam, unknown_setting
from blocktune.engines.startup import Startup
from blocktune.kernels.experts.weights import PreparedExperts
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.grouped.problem import ExpertLayer

log = logging.getLogger("sglang.blocktune")

# blocktune's names, by SGLang's name and whether there is a gate.
ACTIVATIONS = {
    ("silu", True): "swiglu", ("gelu", True): "geglu", ("gelu_tanh", True): "geglu_tanh",
    ("silu", False): "silu", ("gelu", False): "gelu", ("relu2", False): "relu2",
}  # fmt: skip
# The fields of MoeRunnerConfig that we honour, or that do not change the result. `inplace` only allows an overwrite.
KNOWN_SETTINGS = """
    num_experts num_local_experts hidden_size intermediate_size_per_partition layer_id top_k num_fused_shared_experts
    params_dtype routing_method_type runner_backend activation is_gated inplace routed_scaling_factor
    gate_up_interleaved layer
""".split()  # noqa: SIM905
KNOWN_WEIGHTS = ("w13_weight", "w2_weight", "w13_scale", "w2_scale", "b13", "b2", "use_fp8_w8a8", "block_shape")


def register() -> None:
    # Looked up here, since SGLang only logs a hook whose target is missing.
    load = ModelRunner.load_model
    HookRegistry.register(f"{ModelRunner.__module__}.ModelRunner.{load.__name__}", _after_loading, HookType.AFTER)


def _after_loading(_: object, runner: Any) -> None:
    try:
        _take_layers(runner)
    except AttributeError as error:
        raise moved_seam("sglang", error) from error


def _take_layers(runner: Any) -> None:
    model, layers = runner.model_config, [each for each in runner.model.modules() if _is_block_fp8(each)]
    is_deterministic = get_exec().deterministic.enable_deterministic_inference
    reasons = why_not_model(model.dtype, get_lora().enable_lora, is_deterministic)
    if reason := first_reason({"the checkpoint is not FP8 with 128 × 128 blocks": not layers, **reasons}):
        log.warning("blocktune runs no layer, since %s.", reason)
        return
    parallel, chunk = get_parallel(), get_schedule().chunked_prefill_size or -1
    max_tokens = max(get_schedule().max_prefill_tokens, chunk if chunk > 0 else model.context_len)
    startup = Startup(model.model_path, parallel.tp_size, parallel.moe_ep_size, max_tokens, log.info)
    warm_ups = []
    for layer in layers:
        is_linear = isinstance(layer.quant_method, Fp8LinearMethod)
        is_offloaded = any(each.device.type != runner.device for each in layer.parameters())
        reasons = _why_not_linear(layer) if is_linear else _why_not_experts(layer)
        if reason := first_reason({"their weights are offloaded": is_offloaded, **reasons}):
            startup.leave(reason)
        else:
            warm_ups.append((_take_linear if is_linear else _take_experts)(layer, startup))
    startup.compile()
    for warm_up in warm_ups:
        warm_up()


def _is_block_fp8(layer: torch.nn.Module) -> bool:
    method: Any = getattr(layer, "quant_method", None)
    is_fp8 = type(method) in (Fp8LinearMethod, Fp8MoEMethod)  # A subclass may store its weights in another way.
    return is_fp8 and not method.use_mxfp8 and list(method.quant_config.weight_block_size or ()) == [BLOCK, BLOCK]


def _why_not_linear(layer: Any) -> dict[str, object]:
    is_named = layer.quant_method.use_marlin or not get_fp8_gemm_runner_backend().is_auto()
    weight, scale = (getattr(layer, name, None) for name in ("weight", "weight_scale_inv"))
    return {"another dense kernel is asked for": is_named, "their weights are repacked": not _is_plain(weight, scale)}


def _why_not_experts(layer: Any) -> dict[str, object]:
    runner: Any = getattr(layer.quant_method, "runner", None)
    if getattr(runner, "fused_func", None) is not fused_experts_none_to_triton:
        return {"the experts have another runner, or their tokens are sent between GPUs": True}
    config, weights = runner.config, layer.quant_method.get_triton_quant_info(layer)
    setting = unknown_setting(config, KNOWN_SETTINGS) or unknown_setting(weights, KNOWN_WEIGHTS)
    local, hidden, intermediate = weights.w2_weight.shape
    is_plain = _is_plain(weights.w13_weight, weights.w13_scale) and _is_plain(weights.w2_weight, weights.w2_scale)
    return {
        f"blocktune lacks the activation {config.activation}": (config.activation, config.is_gated) not in ACTIVATIONS,
        **why_not_experts(local, hidden, intermediate, "fp8"),
        f"the experts have {setting}": setting,
        "their weights are repacked": not is_plain,
    }


def _is_plain(values: Tensor | None, scale: Tensor | None) -> bool:
    if values is None or scale is None or (values.dtype, scale.dtype) != (torch.float8_e4m3fn, torch.float32):
        return False
    blocks = tuple(ceil_div(size, BLOCK) for size in values.shape[-2:])
    return values.is_contiguous() and scale.is_contiguous() and scale.shape[-2:] == blocks


def _take_linear(layer: Any, startup: Startup) -> Callable[[], None]:
    method, (n, k) = layer.quant_method, layer.weight.shape
    method.w8a8_block_fp8_linear = partial(_linear, method.w8a8_block_fp8_linear)
    startup.add_linear(n, k, layer.bias is not None)
    return partial(startup.warm_linear, layer.weight, layer.weight_scale_inv, layer.bias)


def _linear(
    stock: Callable[..., Tensor], input: Tensor, weight: Tensor, block_size: list[int], weight_scale: Tensor,
    input_scale: Tensor | None = None, bias: Tensor | None = None, **others: Any,
) -> Tensor:  # fmt: skip
    if input_scale is not None or others:
        return stock(input, weight, block_size, weight_scale, input_scale=input_scale, bias=bias, **others)
    return linear(input, weight, weight_scale, bias)


def _take_experts(layer: Any, startup: Startup) -> Callable[[], None]:
    runner, weights = layer.quant_method.runner, layer.quant_method.get_triton_quant_info(layer)
    config, (local, hidden, intermediate) = runner.config, weights.w2_weight.shape
    activation, ep = ACTIVATIONS[config.activation, config.is_gated], ceil_div(config.num_experts, local)
    form = prepare_experts(
        weights.w13_weight, weights.w13_scale, weights.w2_weight, weights.w2_scale,
        activation=activation, w13_bias=weights.b13, w2_bias=weights.b2,
    ).form  # fmt: skip
    # SGLang's ids are local already. The map's length tells `moe` how few of them to expect here.
    ids = torch.arange(local * ep, dtype=torch.int32, device=weights.w2_weight.device)
    expert_map = ids.where(ids < local, -1) if ep > 1 else None
    runner.fused_func = partial(_experts, form, weights.w2_weight.shape, expert_map)
    described = ExpertLayer(
        local * ep, config.top_k, hidden, intermediate, "fp8", activation, weights.b2 is not None, ep
    )
    startup.add_experts(described, has_shared=bool(config.num_fused_shared_experts))
    return partial(startup.warm_experts, _held(weights, form), config.top_k, expert_map)


def _experts(form: str, shape: torch.Size, expert_map: Tensor | None, sent: Any, weights: Any, config: Any) -> Any:
    x, scale, routing, *quantized = sent
    # A feature such as DWDP gives a layer more experts after it has loaded.
    if any(each is not None for each in (scale, *quantized)) or weights.w2_weight.shape != shape:
        return fused_experts_none_to_triton(sent, weights, config)
    shares, factor = routing.topk_weights.float(), config.routed_scaling_factor
    shares = shares if factor in (None, 1) else shares * factor
    return StandardCombineInput(moe(x, _held(weights, form), routing.topk_ids.int(), shares, expert_map=expert_map))


def _held(weights: Any, form: str) -> PreparedExperts:
    w13, w2 = (weights.w13_weight, weights.w13_scale, weights.b13), (weights.w2_weight, weights.w2_scale, weights.b2)
    return held_experts(w13, w2, form)
