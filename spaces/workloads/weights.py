"""Describes the weights of a model's decoder blocks, whole and unfused, under the names that transformers uses."""

from dataclasses import dataclass

_TOP_K_KEYS = ("top_k", "num_experts_per_tok", "num_experts_per_token", "top_k_experts", "moe_topk", "moe_k")


@dataclass(frozen=True, kw_only=True)
class _Module:
    block: int
    path: str  # within the block, such as "self_attn.q_proj"
    stored_as: tuple[str, ...] = ()  # its names in a checkpoint, from the list of blocks on, where those differ

    @property
    def names(self) -> tuple[str, ...]:
        return f"layers.{self.block}.{self.path}", *self.stored_as


@dataclass(frozen=True, kw_only=True)
class Linear(_Module):
    """A weight[n, k]."""

    n: int
    k: int
    heads: int = 0  # the heads that its rows form, if GPUs that outnumber them each hold a copy of one
    plan: str = ""  # how transformers splits it over GPUs, such as "colwise"

    @property
    def parent(self) -> str:
        return self.path.rpartition(".")[0]

    @property
    def leaf(self) -> str:
        return self.path.rpartition(".")[2]


@dataclass(frozen=True, kw_only=True)
class Experts(_Module):
    """A block's routed experts."""

    count: int
    top_k: int
    hidden: int
    intermediate: int
    activation: str = "swiglu"
    bias: bool = False


Weight = Linear | Experts


def stated_top_k(*owners: object) -> int | None:
    """Returns the top k of the first of these modules and configs that has one. A config's top_k is for sampling."""
    found = (getattr(at, key, None) for at in owners for key in _TOP_K_KEYS if key != "top_k" or hasattr(at, "forward"))
    return next((value for value in found if type(value) is int), None)
