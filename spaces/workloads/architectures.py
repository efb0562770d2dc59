"""Lists the linear layers of each known architecture, fused and split over GPUs as vLLM and SGLang do it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.formats import ceil_div
from blocktune.spaces.workloads.model_config import section

MAX_BLOCKS = 1024


@dataclass(frozen=True)
class Linear:
    """One GPU's shard of a layer, as weight[n, k]. `modules` names the checkpoint's modules that are fused in it."""

    name: str
    n: int
    k: int
    modules: tuple[str, ...]

    @property
    def is_routed(self) -> bool:
        return self.name.startswith("expert_")

    @property
    def is_engine_gemm(self) -> bool:
        """Whether the engines run it as a quantized GEMM. Experts have fused kernels, and indexer_k runs in bf16."""
        return not self.is_routed and self.name != "indexer_k"


@dataclass(frozen=True)
class Sizes:
    """Reads and checks the numbers of a model's config, for one decoder block."""

    config: Mapping[str, Any]
    tp: int
    is_mxfp4: bool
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

    def per_gpu(self, key: str, times: int = 1) -> int:
        if self[key] * times % self.tp:
            raise InputError(f"{key} is {self[key]}, expected a multiple of tp, which is {self.tp}.")
        return self[key] * times // self.tp

    def kv_heads(self, key: str) -> int:
        """Returns one GPU's key-value heads. With more GPUs than heads, each GPU holds one."""
        return 1 if self.tp % self[key] == 0 else self.per_gpu(key)


Layers = Iterator[Linear]


def _attention(sizes: Sizes, parts: str = "qkv", head: int = 0, kv_key: str = "num_key_value_heads") -> Layers:
    hidden = sizes["hidden_size"]
    head = head or sizes.get("head_dim") or hidden // sizes["num_attention_heads"]
    queries = sizes.per_gpu("num_attention_heads") * head
    keys = sizes.kv_heads(kv_key) * head if sizes.get(kv_key) else queries
    modules = tuple(f"self_attn.{part}_proj" for part in parts)
    # Where the keys serve as values too, the engines load k_proj twice.
    yield Linear("q", queries, hidden, modules) if parts == "q" else Linear("qkv", queries + 2 * keys, hidden, modules)
    yield Linear("o", hidden, queries, ("self_attn.o_proj",))


def _latent_attention(sizes: Sizes) -> Layers:
    """Yields DeepSeek's latent attention, whose projections down to the latents are whole on every GPU."""
    hidden, heads = sizes["hidden_size"], sizes.per_gpu("num_attention_heads")
    plain, rotary, value = sizes["qk_nope_head_dim"], sizes["qk_rope_head_dim"], sizes["v_head_dim"]
    q_rank, kv_rank, kv_a = sizes.get("q_lora_rank"), sizes["kv_lora_rank"], "self_attn.kv_a_proj_with_mqa"
    if q_rank:
        yield Linear("q_a_kv_a", q_rank + kv_rank + rotary, hidden, ("self_attn.q_a_proj", kv_a))
        yield Linear("q_b", heads * (plain + rotary), q_rank, ("self_attn.q_b_proj",))
    else:
        yield Linear("q", heads * (plain + rotary), hidden, ("self_attn.q_proj",))
        yield Linear("kv_a", kv_rank + rotary, hidden, (kv_a,))
    yield Linear("kv_b", heads * (plain + value), kv_rank, ("self_attn.kv_b_proj",))
    yield Linear("o", hidden, heads * value, ("self_attn.o_proj",))


def _mlp(
    sizes: Sizes,
    key: str = "intermediate_size",
    prefix: str = "",
    module: str = "mlp",
    times: int = 1,
    parts: tuple[str, str, str] = ("gate_proj", "up_proj", "down_proj"),
) -> Layers:
    hidden, width = sizes["hidden_size"], sizes.per_gpu(key, times)
    gate, up, down = (f"{module}.{part}" for part in parts)
    yield Linear(f"{prefix}gate_up", 2 * width, hidden, (gate, up))
    yield Linear(f"{prefix}down", hidden, width, (down,))


def _experts(sizes: Sizes, key: str = "intermediate_size", module: str = "mlp.experts") -> Layers:
    return _mlp(sizes, key, "expert_", f"{module}.0")


def _gpt_oss_moe(sizes: Sizes) -> Layers:
    if sizes.is_mxfp4:  # vLLM gives each GPU whole groups of 32.
        width = ceil_div(sizes["intermediate_size"], 32 * sizes.tp) * 32
        sizes = replace(sizes, config={**sizes.config, "intermediate_size": width * sizes.tp})
    return _experts(sizes)


def _mixtral_moe(sizes: Sizes) -> Layers:
    return _mlp(sizes, prefix="expert_", module="block_sparse_moe.experts.0", parts=("w1", "w3", "w2"))


def _qwen_moe(sizes: Sizes) -> Layers:
    if sizes.block in sizes.listed("mlp_only_layers") or (sizes.block + 1) % (sizes.get("decoder_sparse_step") or 1):
        yield from _mlp(sizes)
        return
    yield from _experts(sizes, "moe_intermediate_size")
    if sizes.get("shared_expert_intermediate_size"):
        yield from _mlp(sizes, "shared_expert_intermediate_size", "shared_", "mlp.shared_expert")


def _deepseek_moe(sizes: Sizes) -> Layers:
    kinds, block = sizes.listed("mlp_layer_types"), sizes.block
    is_dense = kinds[block] == "dense" if block < len(kinds) else block < sizes.get("first_k_dense_replace")
    if is_dense or not sizes.get("n_routed_experts") or block % (sizes.get("moe_layer_freq") or 1):
        yield from _mlp(sizes)
        return
    yield from _experts(sizes, "moe_intermediate_size")
    if shared := sizes.get("n_shared_experts"):
        yield from _mlp(sizes, "moe_intermediate_size", "shared_", "mlp.shared_experts", times=shared)


def _indexer(sizes: Sizes) -> Layers:
    head = sizes["index_head_dim"]
    yield Linear("indexer_q_b", sizes["index_n_heads"] * head, sizes["q_lora_rank"], ("self_attn.indexer.wq_b",))
    yield Linear("indexer_k", head, sizes["hidden_size"], ("self_attn.indexer.wk",))


def _llama4_moe(sizes: Sizes) -> Layers:
    if sizes.config.get("moe_layers") is None:
        has_experts = (sizes.block + 1) % (sizes.get("interleave_moe_layer_step") or 1) == 0
    else:
        has_experts = sizes.block in sizes.listed("moe_layers")
    if has_experts:
        yield from _experts(sizes, module="feed_forward.experts")
        yield from _mlp(sizes, "intermediate_size", "shared_", "feed_forward.shared_expert")
    else:
        yield from _mlp(sizes, "intermediate_size_mlp", module="feed_forward")


def _gemma4(sizes: Sizes) -> Layers:
    kinds, block, blocks = sizes.listed("layer_types"), sizes.block, sizes["num_hidden_layers"]
    if len(kinds) != blocks:
        raise InputError(f"layer_types has {len(kinds)} entries, expected num_hidden_layers, which is {blocks}.")
    # The last blocks reuse the keys and values of earlier ones.
    reuses = block >= blocks - sizes.get("num_kv_shared_layers")
    if kinds[block] == "full_attention":
        keys_are_values = sizes.config.get("attention_k_eq_v")
        parts = "q" if reuses else "qk" if keys_are_values else "qkv"
        own_heads = keys_are_values and sizes.get("num_global_key_value_heads")
        kv_key = "num_global_key_value_heads" if own_heads else "num_key_value_heads"
        head = sizes["head_dim" if "per_layer_config" in sizes.config else "global_head_dim"]
        for linear in _attention(sizes, parts, head, kv_key):
            yield replace(linear, name=f"global_{linear.name}")
    else:
        yield from _attention(sizes, "q" if reuses else "qkv")
    is_wide = reuses and sizes.config.get("use_double_wide_mlp")
    yield from _mlp(sizes, prefix="wide_", times=2) if is_wide else _mlp(sizes)
    if sizes.config.get("enable_moe_block"):
        yield from _experts(sizes, "moe_intermediate_size", "experts")
    if width := sizes.get("hidden_size_per_layer_input"):
        yield Linear("per_layer_gate", width, sizes["hidden_size"], ("per_layer_input_gate",))
        yield Linear("per_layer_projection", sizes["hidden_size"], width, ("per_layer_projection",))


@dataclass(frozen=True)
class Architecture:
    """Lists the parts of a decoder block, and transformers' unusual defaults for keys that a config may omit."""

    parts: Sequence[Callable[[Sizes], Layers]]
    defaults: Mapping[str, int] = field(default_factory=dict)


_DENSE, _DEEPSEEK = (_attention, _mlp), (_latent_attention, _deepseek_moe)
_GEMMA = {"head_dim": 256, "num_attention_heads": 8, "num_key_value_heads": 4}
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
    "gemma4_text": Architecture([_gemma4], _GEMMA | {"global_head_dim": 512}),
    "glm4": Architecture(_DENSE, {"head_dim": 128, "num_key_value_heads": 2}),
    "glm4_moe": Architecture((_attention, _deepseek_moe), _GLM4_MOE),
    "gpt_oss": Architecture((_attention, _gpt_oss_moe), {"head_dim": 64, "num_key_value_heads": 8}),
    "olmoe": Architecture((_attention, _experts)),
    **dict.fromkeys(("mixtral", "minimax_m2"), Architecture((_attention, _mixtral_moe), {"num_key_value_heads": 8})),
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


def language_config(config: Mapping[str, Any]) -> Mapping[str, Any]:
    """Returns a multimodal model's text_config with its defaults filled in, or else the config itself."""
    nested = section(config, "text_config")
    defaults = TEXT_CONFIG_DEFAULTS.get(str(nested.get("model_type")), ())
    return (dict(zip(TEXT_CONFIG_KEYS, defaults, strict=False)) | nested) or config


def block_layers(config: Mapping[str, Any], tp: int, is_mxfp4: bool) -> list[list[Linear]]:
    """Returns the linear layers of each decoder block. Routers, embeddings and the head are left out."""
    kind = config.get("model_type")
    if not isinstance(kind, str) or kind not in ARCHITECTURES:
        classes = config.get("architectures")
        named = f" ({classes[0]})" if isinstance(classes, list) and classes else ""
        raise InputError(
            f"model_type is {kind!r}{named}, expected one of {', '.join(sorted(ARCHITECTURES))}; "
            "list the shapes of another architecture in a shape file."
        )
    architecture = ARCHITECTURES[kind]
    sizes = Sizes({**architecture.defaults, **config}, tp, is_mxfp4)
    if (blocks := sizes["num_hidden_layers"]) > MAX_BLOCKS:
        raise InputError(f"num_hidden_layers is {blocks}, expected at most {MAX_BLOCKS}.")
    # Newer versions of transformers save here what differs in a block, under its number padded with zeros.
    differences = section(config, "per_layer_config")
    own = {key.lstrip("0") or "0": section(differences, key) for key in differences}
    each = (replace(sizes, config={**sizes.config, **own.get(str(at), {})}, block=at) for at in range(blocks))
    return [[linear for part in architecture.parts for linear in part(block)] for block in each]
