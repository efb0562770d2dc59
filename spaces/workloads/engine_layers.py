"""Fuses a model's weights, and splits them over GPUs, as vLLM and SGLang do. The rules go by a module's name."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import ceil_div
from blocktune.spaces.workloads.weights import Experts, Linear, Weight

log = logging.getLogger("blocktune")

# The modules that become one weight, if they have one parent. The first entry that fits is taken.
_FUSED = (
    ("qkv", ("q_proj", "k_proj", "v_proj")),
    ("q_a_kv_a", ("q_a_proj", "kv_a_proj_with_mqa")),
    ("q_a_kv_a", ("q_a_proj", "kv_proj")),
    ("gate_up", ("gate_proj", "up_proj")),
    ("gate_up", ("w1", "w3")),
    ("in_qkvz", ("in_proj_qkv", "in_proj_z")),
    ("in_ba", ("in_proj_b", "in_proj_a")),
)
# What GPUs divide among them: n, k or nothing. For any other module, transformers' plan decides.
_SPLIT = {
    **dict.fromkeys(("q_proj", "k_proj", "v_proj", "qkv_proj", "query_key_value", "c_attn", "q_b_proj"), "n"),
    **dict.fromkeys(("kv_b_proj", "g_proj", "gate_proj", "up_proj", "gate_up_proj", "w1", "w3", "fc1", "c_fc"), "n"),
    **dict.fromkeys(("dense_h_to_4h", "input_linear", "dt_proj", "in_proj", "in_proj_qkv", "in_proj_z"), "n"),
    **dict.fromkeys(("in_proj_b", "in_proj_a", "in_proj_qkvz", "in_proj_ba"), "n"),
    **dict.fromkeys(("o_proj", "o_b_proj", "out_proj", "dense", "c_proj", "down_proj", "w2", "fc2"), "k"),
    **dict.fromkeys(("dense_4h_to_h", "output_linear", "x_proj"), "k"),
    **dict.fromkeys(("q_a_proj", "kv_a_proj_with_mqa", "kv_proj", "fc1_latent_proj", "fc2_latent_proj"), ""),
    **dict.fromkeys(("per_layer_input_gate", "per_layer_projection"), ""),
}
_NAMES = {
    "kv_a_proj_with_mqa": "kv_a", "wq_b": "q_b", "wk": "k", "w2": "down", "per_layer_input_gate": "per_layer_gate",
    "per_layer_projection": "per_layer_projection", "c_proj": "c_proj",
}  # fmt: skip
_ROUTERS = frozenset(("gate", "router", "shared_expert_gate"))
# DeepSeek's: the first is not quantized, and the second is a batch of products with a kernel of its own.
_NO_QUANTIZED_GEMM = frozenset(("weights_proj", "o_a_proj"))


@dataclass(frozen=True)
class Shard:
    """One GPU's part of a fused layer, as weight[n, k]."""

    name: str
    n: int
    k: int
    first: Weight  # of the weights that it is made of

    @property
    def is_engine_gemm(self) -> bool:
        """Whether the engines run it as a quantized GEMM. They keep the indexer's keys in bf16."""
        return self.name != "indexer_k"


def may_be_quantized(weight: Linear) -> bool:
    in_compressor = "compressor" in weight.parent and weight.leaf in ("kv_proj", "gate_proj")
    return not (in_compressor or weight.leaf in _NO_QUANTIZED_GEMM or _ROUTERS.intersection(weight.path.split(".")))


def fused_name(weight: Linear) -> str | None:
    """Returns the name that a checkpoint gives the module if it stores it fused."""
    return next((f"{name}_proj" for name, leaves in _FUSED if weight.leaf in leaves), None)


def shards(formats: Mapping[Linear, object], tp: int) -> Iterator[Shard]:
    """Yields one GPU's layers. `formats` has each weight's format, since only weights of one format are fused."""
    siblings: dict[tuple[int, str], list[Linear]] = {}
    for weight in formats:
        siblings.setdefault((weight.block, weight.parent), []).append(weight)
    for weights in siblings.values():
        for name, parts in _fused(weights, formats):
            prefix = next((f"{word}_" for word in ("indexer", "shared") if word in parts[0].parent), "")
            sizes = [_split(part, tp) for part in parts]
            yield Shard(prefix + name, sum(n for n, _ in sizes), sizes[0][1], parts[0])


def _fused(siblings: Sequence[Linear], formats: Mapping[Linear, object]) -> list[tuple[str, list[Linear]]]:
    by_leaf: dict[str, list[Linear]] = {}
    for weight in siblings:
        by_leaf.setdefault(weight.leaf, []).append(weight)
    if {"k_proj", "o_proj"} <= by_leaf.keys():  # Where the keys serve as values too, the engines load k_proj twice.
        by_leaf.setdefault("v_proj", by_leaf["k_proj"])
    layers = []
    for name, leaves in _FUSED:
        parts = [part for leaf in leaves for part in by_leaf.get(leaf, ())]
        if all(leaf in by_leaf for leaf in leaves) and len({(part.k, formats[part]) for part in parts}) == 1:
            layers.append((name, parts))
            by_leaf = {leaf: left for leaf, left in by_leaf.items() if leaf not in leaves}
    layers += [(_NAMES.get(leaf, leaf.replace("_proj", "")), parts) for leaf, parts in by_leaf.items()]
    return sorted(layers, key=lambda layer: siblings.index(layer[1][0]))


def _axis(weight: Linear) -> str | None:
    if "indexer" in weight.parent:
        return ""
    by_plan = "n" if "colwise" in weight.plan else "k" if "rowwise" in weight.plan else None
    return _SPLIT.get(weight.leaf, by_plan)


def warn_of_unknown_splits(weights: Sequence[Linear]) -> None:
    if unknown := dict.fromkeys(weight.path for weight in weights if _axis(weight) is None):
        log.warning("No rule says how GPUs share %s, so each is listed whole.", ", ".join(unknown))


def _split(weight: Linear, tp: int) -> tuple[int, int]:
    axis = _axis(weight)
    if axis == "k":
        return weight.n, _share(f"k of {weight.path}", weight.k, tp)
    if axis == "n" and weight.heads:
        heads = 1 if tp % weight.heads == 0 else _share(f"the number of heads of {weight.path}", weight.heads, tp)
        return weight.n // weight.heads * heads, weight.k
    return _share(f"n of {weight.path}", weight.n, tp) if axis else weight.n, weight.k


def expert_width(experts: Experts, gpus: int, is_mxfp4: bool) -> int:
    """Returns one GPU's part of each expert's intermediate size."""
    if is_mxfp4 and experts.activation == "gpt_oss":  # vLLM gives each GPU whole groups of 32.
        return ceil_div(experts.intermediate, 32 * gpus) * 32
    return _share("the experts' intermediate size", experts.intermediate, gpus)


def _share(what: str, size: int, gpus: int) -> int:
    if size % gpus:
        raise InputError(f"{what} is {size}, expected a multiple of {gpus}, the number of GPUs that share it.")
    return size // gpus
