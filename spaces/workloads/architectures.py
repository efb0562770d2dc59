"""Lists the weights of the common architectures from formulas, for where transformers is absent or fails."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from blocktune.kernels.errors import InputError, checked_size
from blocktune.spaces.workloads.model_config import section
from blocktune.spaces.workloads.weights import Experts, Linear, Weight


@dataclass(frozen=True)
class Sizes:
    """Reads and checks the numbers of a model's config, for one decoder block."""

    config: Mapping[str, Any]
    block: int = 0

    def __getitem__(self, key: str) -> int:
        if self.config.get(key) is None:
            raise InputError(f"{key} is missing, expected a whole number.")
        return self.get(key, least=1)

    def get(self, key: str, least: int = 0) -> int:
        """Returns the number, or 0 if the key is absent."""
        value = self.config.get(key)
        return 0 if value is None else checked_size(key, value, least)

    def listed(self, key: str) -> list[Any]:
        value = self.config.get(key) or []
        if not isinstance(value, list):
            raise InputError(f"{key} is {value!r}, expected a list.")
        return value

    def first(self, *keys: str) -> int:
        """Returns a number that has several names."""
        return self[next((key for key in keys if self.get(key)), keys[0])]

    def linear(self, path: str, n: int, k: int, heads: int = 0) -> Linear:
        return Linear(block=self.block, path=path, n=n, k=k, heads=heads)


Weights = Iterator[Weight]


def _attention(sizes: Sizes, parts: str = "kv", head: int = 0, kv_key: str = "num_key_value_heads") -> Weights:
    hidden, heads = sizes["hidden_size"], sizes["num_attention_heads"]
    head, kv_heads = head or sizes.get("head_dim") or hidden // heads, sizes.get(kv_key) or heads
    yield sizes.linear("self_attn.q_proj", heads * head, hidden)
    yield from (sizes.linear(f"self_attn.{part}_proj", kv_heads * head, hidden, kv_heads) for part in parts)
    yield sizes.linear("self_attn.o_proj", hidden, heads * head)


def _latent_attention(sizes: Sizes) -> Weights:
    hidden, heads = sizes["hidden_size"], sizes["num_attention_heads"]
    plain, rotary, value = sizes["qk_nope_head_dim"], sizes["qk_rope_head_dim"], sizes["v_head_dim"]
    q_rank, kv_rank = sizes.get("q_lora_rank"), sizes["kv_lora_rank"]
    if q_rank:
        yield sizes.linear("self_attn.q_a_proj", q_rank, hidden)
    queries = "self_attn.q_b_proj" if q_rank else "self_attn.q_proj"
    yield sizes.linear(queries, heads * (plain + rotary), q_rank or hidden)
    yield sizes.linear("self_attn.kv_a_proj_with_mqa", kv_rank + rotary, hidden)
    yield sizes.linear("self_attn.kv_b_proj", heads * (plain + value), kv_rank)
    yield sizes.linear("self_attn.o_proj", hidden, heads * value)


def _mlp(sizes: Sizes, key: str = "intermediate_size", module: str = "mlp", times: int = 1) -> Weights:
    hidden, width = sizes["hidden_size"], sizes[key] * times
    yield from (sizes.linear(f"{module}.{part}_proj", width, hidden) for part in ("gate", "up"))
    yield sizes.linear(f"{module}.down_proj", hidden, width)


def _experts(sizes: Sizes, key: str = "intermediate_size", module: str = "mlp.experts", **others: Any) -> Weights:
    count = sizes.first("num_experts", "num_local_experts", "n_routed_experts")
    yield Experts(
        block=sizes.block, path=module, count=count, top_k=sizes.first("num_experts_per_tok", "top_k_experts"),
        hidden=sizes["hidden_size"], intermediate=sizes[key], **others,
    )  # fmt: skip


def _gpt_oss_moe(sizes: Sizes) -> Weights:
    return _experts(sizes, activation="gpt_oss", bias=True)


def _mixtral_moe(sizes: Sizes) -> Weights:
    return _experts(sizes, stored_as=(f"layers.{sizes.block}.block_sparse_moe.experts.0.w1",))


def _qwen_moe(sizes: Sizes) -> Weights:
    if sizes.block in sizes.listed("mlp_only_layers") or (sizes.block + 1) % (sizes.get("decoder_sparse_step") or 1):
        yield from _mlp(sizes)
        return
    yield from _experts(sizes, "moe_intermediate_size")
    if sizes.get("shared_expert_intermediate_size"):
        yield from _mlp(sizes, "shared_expert_intermediate_size", "mlp.shared_expert")


def _deepseek_moe(sizes: Sizes) -> Weights:
    kinds, block = sizes.listed("mlp_layer_types"), sizes.block
    is_dense = kinds[block] == "dense" if block < len(kinds) else block < sizes.get("first_k_dense_replace")
    if is_dense or not sizes.get("n_routed_experts") or block % (sizes.get("moe_layer_freq") or 1):
        yield from _mlp(sizes)
        return
    yield from _experts(sizes, "moe_intermediate_size")
    if shared := sizes.get("n_shared_experts"):
        yield from _mlp(sizes, "moe_intermediate_size", "mlp.shared_experts", times=shared)


def _indexer(sizes: Sizes) -> Weights:
    head = sizes["index_head_dim"]
    yield sizes.linear("self_attn.indexer.wq_b", sizes["index_n_heads"] * head, sizes["q_lora_rank"])
    yield sizes.linear("self_attn.indexer.wk", head, sizes["hidden_size"])


def _llama4_moe(sizes: Sizes) -> Weights:
    if sizes.config.get("moe_layers") is None:
        has_experts = (sizes.block + 1) % (sizes.get("interleave_moe_layer_step") or 1) == 0
    else:
        has_experts = sizes.block in sizes.listed("moe_layers")
    if has_experts:
        yield from _experts(sizes, module="feed_forward.experts")
        yield from _mlp(sizes, "intermediate_size", "feed_forward.shared_expert")
    else:
        yield from _mlp(sizes, "intermediate_size_mlp", module="feed_forward")


def _gemma4(sizes: Sizes) -> Weights:
    kinds, block, blocks = sizes.listed("layer_types"), sizes.block, sizes["num_hidden_layers"]
    if len(kinds) != blocks:
        raise InputError(f"layer_types has {len(kinds)} entries, expected num_hidden_layers, which is {blocks}.")
    # The last blocks reuse the keys and values of earlier ones.
    reuses = block >= blocks - sizes.get("num_kv_shared_layers")
    if kinds[block] == "full_attention":
        keys_are_values = sizes.config.get("attention_k_eq_v")
        parts = "" if reuses else "k" if keys_are_values else "kv"
        own_heads = keys_are_values and sizes.get("num_global_key_value_heads")
        kv_key = "num_global_key_value_heads" if own_heads else "num_key_value_heads"
        head = sizes["head_dim" if "per_layer_config" in sizes.config else "global_head_dim"]
        yield from _attention(sizes, parts, head, kv_key)
    else:
        yield from _attention(sizes, "" if reuses else "kv")
    yield from _mlp(sizes, times=2 if reuses and sizes.config.get("use_double_wide_mlp") else 1)
    if sizes.config.get("enable_moe_block"):
        yield from _experts(sizes, "moe_intermediate_size", "experts", activation="geglu_tanh")
    if width := sizes.get("hidden_size_per_layer_input"):
        yield sizes.linear("per_layer_input_gate", width, sizes["hidden_size"])
        yield sizes.linear("per_layer_projection", sizes["hidden_size"], width)


@dataclass(frozen=True)
class Architecture:
    """Lists the parts of a decoder block, and transformers' unusual defaults for keys that a config may omit."""

    parts: Sequence[Callable[[Sizes], Weights]]
    defaults: Mapping[str, int] = field(default_factory=dict)


_DENSE, _DEEPSEEK = (_attention, _mlp), (_latent_attention, _deepseek_moe)
_GEMMA = {"head_dim": 256, "num_attention_heads": 8, "num_key_value_heads": 4}
_MIXTRAL = {"num_key_value_heads": 8, "num_local_experts": 8, "num_experts_per_tok": 2}
_GLM4_MOE = {"first_k_dense_replace": 1, "n_routed_experts": 128, "n_shared_experts": 1}
_DEEPSEEK_V3 = {"q_lora_rank": 1536, "first_k_dense_replace": 3, "n_routed_experts": 256, "n_shared_experts": 1}
# The keys are values of model_type.
ARCHITECTURES = {
    **dict.fromkeys(("llama", "granite", "olmo2", "olmo3", "phi3"), Architecture(_DENSE)),
    **dict.fromkeys(("mistral", "ministral"), Architecture(_DENSE, {"num_key_value_heads": 8})),
    **dict.fromkeys(("qwen2", "qwen2_5_vl", "qwen2_5_vl_text"), Architecture(_DENSE, {"num_key_value_heads": 32})),
    **dict.fromkeys(("qwen3", "qwen3_vl_text"), Architecture(_DENSE, {"head_dim": 128, "num_key_value_heads": 32})),
    **dict.fromkeys(("gemma2", "gemma3_text"), Architecture(_DENSE, _GEMMA)),
    "gemma": Architecture(_DENSE, {"head_dim": 256, "num_key_value_heads": 16}),
    "gemma4_text": Architecture([_gemma4], _GEMMA | {"global_head_dim": 512, "hidden_size_per_layer_input": 256}),
    "glm4": Architecture(_DENSE, {"head_dim": 128, "num_key_value_heads": 2}),
    "glm4_moe": Architecture((_attention, _deepseek_moe), _GLM4_MOE),
    "gpt_oss": Architecture((_attention, _gpt_oss_moe), {"head_dim": 64, "num_key_value_heads": 8}),
    "olmoe": Architecture((_attention, _experts)),
    **dict.fromkeys(("mixtral", "minimax_m2"), Architecture((_attention, _mixtral_moe), _MIXTRAL)),
    **dict.fromkeys(("qwen2_moe", "qwen3_moe", "qwen3_vl_moe_text"), Architecture((_attention, _qwen_moe))),
    "llama4_text": Architecture((_attention, _llama4_moe), {"head_dim": 128, "num_key_value_heads": 8}),
    "deepseek_v2": Architecture(_DEEPSEEK),
    **dict.fromkeys(("deepseek_v3", "kimi_k2"), Architecture(_DEEPSEEK, _DEEPSEEK_V3)),
    "deepseek_v32": Architecture((*_DEEPSEEK, _indexer), _DEEPSEEK_V3),
}


# transformers saves a text_config without the sizes that equal these defaults.
TEXT_CONFIG_KEYS = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads")
TEXT_CONFIG_DEFAULTS = {
    **dict.fromkeys(("llama", "granite", "olmo2"), (4096, 11008, 32, 32)),
    **dict.fromkeys(("mistral", "ministral", "mixtral"), (4096, 14336, 32, 32)),
    **dict.fromkeys(("qwen2", "qwen3"), (4096, 22016, 32, 32)),
    **dict.fromkeys(("gemma2", "gemma3_text"), (2304, 9216, 26, 8)),
    "gemma": (3072, 24576, 28, 16),
    "phi3": (3072, 8192, 32, 32),
}


def _language_config(config: Mapping[str, Any]) -> Mapping[str, Any]:
    """Returns a multimodal model's text_config with its defaults filled in, or else the config itself."""
    nested = section(config, "text_config")
    defaults = TEXT_CONFIG_DEFAULTS.get(str(nested.get("model_type")), ())
    return (dict(zip(TEXT_CONFIG_KEYS, defaults, strict=False)) | nested) or config


def formula_weights(config: Mapping[str, Any]) -> list[Weight] | None:
    """Returns the weights of the decoder blocks, or None for an architecture that has no formulas."""
    config = _language_config(config)
    architecture = ARCHITECTURES.get(str(config.get("model_type")))
    if architecture is None:
        return None
    sizes = Sizes({**architecture.defaults, **config})
    # Newer versions of transformers save here what differs in a block, under its number padded with zeros.
    differences = section(config, "per_layer_config")
    own = {key.lstrip("0") or "0": section(differences, key) for key in differences}
    numbers = range(sizes["num_hidden_layers"])
    blocks = (replace(sizes, config={**sizes.config, **own.get(str(at), {})}, block=at) for at in numbers)
    return [weight for block in blocks for part in architecture.parts for weight in part(block)]
