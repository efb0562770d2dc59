"""Describes the weights of a model's decoder blocks, whole and unfused, under the names that transformers uses."""

from dataclasses import dataclass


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
