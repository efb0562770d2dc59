"""Decides for each of vLLM's layers whether blocktune's kernels run it, or else vLLM's own.

The configs keep their parents' names, by which vLLM's models decide how to read a checkpoint.
"""

from functools import cache
from typing import Any

import torch
from vllm import envs
from vllm.config import get_current_vllm_config
from vllm.model_executor.layers.fused_moe import RoutedExperts
from vllm.model_executor.layers.linear import LinearBase
from vllm.model_executor.layers.quantization.fp8 import Fp8Config
from vllm.model_executor.layers.quantization.mxfp4 import GptOssMxfp4Config
from vllm.model_executor.layers.quantization.utils.quant_utils import is_layer_skipped

from blocktune.engines.layers import why_not_experts, why_not_model
from blocktune.engines.seams import first_reason, unknown_setting
from blocktune.engines.startup import Startup
from blocktune.engines.vllm_choice import log
from blocktune.engines.vllm_layers import (
    BlocktuneFp8Experts,
    BlocktuneLinearMethod,
    BlocktuneMxfp4Experts,
    ExpertsMethod,
)

# These differ only in how they load weights.
PLAIN_LAYERS = ("RoutedExperts", "GptOssRoutedExperts", "TransformersRoutedExperts")
# The fields of FusedMoEConfig that we honour, or that concern only the router, the runner or other kernels.
KNOWN_SETTINGS = """
    num_experts experts_per_token hidden_dim intermediate_size num_local_experts num_logical_experts activation device
    routing_method moe_parallel_config in_dtype router_logits_dtype hidden_dim_unpadded intermediate_size_per_partition
    intermediate_size_per_partition_unpadded max_num_tokens max_capture_size has_bias has_hash_routing moe_backend
    require_decomposed_backend require_routing_replay_capture shared_expert_prefix skip_final_all_reduce
    elastic_ep_max_dp_size
""".split()  # noqa: SIM905


class BlockFp8Config(Fp8Config):
    def get_quant_method(self, layer: torch.nn.Module, prefix: str) -> Any:
        mode = {"match_mode": mode} if (mode := getattr(self, "ignored_layers_match_mode", None)) else {}
        ours = None
        if isinstance(layer, LinearBase | RoutedExperts) and not is_layer_skipped(
            prefix, self.ignored_layers, self.packed_modules_mapping, **mode
        ):
            stored = {f"the experts are stored as {self.store_dtype}": self.store_dtype not in (None, "fp8")}
            ours = _method(layer, BlocktuneFp8Experts, stored)
        return ours or super().get_quant_method(layer, prefix)


class GptOssConfig(GptOssMxfp4Config):
    def get_quant_method(self, layer: torch.nn.Module, prefix: str) -> Any:
        ours = _method(layer, BlocktuneMxfp4Experts, {}) if isinstance(layer, RoutedExperts) else None
        return ours or super().get_quant_method(layer, prefix)


def _method(layer: Any, experts: type[ExpertsMethod], own_reasons: dict[str, bool]) -> Any:
    engine = get_current_vllm_config()
    model, parallel = engine.model_config, engine.parallel_config
    ranks, max_tokens = parallel.tensor_parallel_size, engine.scheduler_config.max_num_batched_tokens
    if reason := first_reason(why_not_model(model.dtype, engine.lora_config is not None, envs.VLLM_BATCH_INVARIANT)):
        log.warning_once("blocktune runs no layer, since %s.", reason)
        return None
    startup = _startup(model.model, ranks, ranks if parallel.enable_expert_parallel else 1, max_tokens, log.info)
    if isinstance(layer, LinearBase):
        return BlocktuneLinearMethod(startup)
    if not (reason := first_reason({**own_reasons, **_why_not_experts(layer, experts)})):
        return experts(layer.moe_config, startup)
    if experts is BlocktuneMxfp4Experts:  # It has no other layer of ours that would print the summary.
        log.warning_once("blocktune runs no layer, since %s.", reason)
    else:
        startup.leave(reason)
    return None


_startup = cache(Startup)


def _why_not_experts(layer: Any, method: type[ExpertsMethod]) -> dict[str, object]:
    moe = layer.moe_config
    parallel, setting = moe.moe_parallel_config, unknown_setting(moe, KNOWN_SETTINGS)
    own = ("swiglu_limit", "swiglu_alpha", "swiglu_beta", "apply_router_weight_on_input")
    setting = setting or next((name for name in own if getattr(layer, name) not in (None, False)), None)
    is_sent = parallel.use_all2all_kernels or parallel.dp_size > 1 or parallel.pcp_size > 1
    return {
        "the model has its own expert layer": type(layer).__name__ not in PLAIN_LAYERS,
        "the experts' tokens are sent between GPUs": is_sent,
        "--moe-backend names another kernel": moe.moe_backend != "auto",
        f"blocktune lacks the activation {moe.activation.value}": moe.activation.value not in method.activations,
        f"the experts have {setting}": setting,
        **why_not_experts(moe.num_local_experts, moe.hidden_dim, moe.intermediate_size_per_partition, method.dtype),
    }
