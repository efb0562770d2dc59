"""The grouped GEMM's problem, and the expert layer that is made of two. Neither depends on a routing."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from blocktune.kernels.errors import MAX_SIZE, InputError, checked_size, require_choice
from blocktune.kernels.formats import DTYPES, ceil_div
from blocktune.kernels.gemm.problem import ACTIVATIONS, GATED, Problem, bucket_end
from blocktune.kernels.operation import Operation, operation_named

MAX_EXPERTS = 1024
# With no sort, each row takes a tile of its own. A warp holds such a routing with one row in each lane.
MAX_UNSORTED_ROWS = 32
EXPERT_DTYPES = ("fp8", "bf16xmxfp4", "bf16xnvfp4")
# By a model's dtype. `moe` multiplies FP4 weights by bf16 activations, whatever the model's other layers do.
MOE_DTYPES = {dtype: dtype for dtype in EXPERT_DTYPES} | {"mxfp4": "bf16xmxfp4", "nvfp4": "bf16xnvfp4"}
# In a trial's routings, an expert's share of the rows is its rank to the power of minus this: uniform, and skewed.
SKEWS = (0.0, 0.5)
_FIXED = {"batch": 1, "layout": "rr", "float_input": False}
_OWN = {"experts": 1, "top_k": 1, "ep": 1, "gathers": False, "is_sorted": True}


@dataclass(frozen=True, repr=False)
class GroupedProblem(Problem):
    """out[row] = A[row] · B[the row's expert]ᵀ. m counts the rows: each token has `top_k`."""

    experts: int = 1  # on this GPU
    top_k: int = 1
    ep: int = 1  # GPUs that share the experts, so that one row in this many is for this GPU
    gathers: bool = False  # whether A has only one row for each token
    is_sorted: bool = True  # whether the rows are sorted by expert, or else in the routing's own order

    @classmethod
    def create(cls, m: int, n: int, k: int, dtype: str = "fp8", **settings: Any) -> "GroupedProblem":
        own: dict[str, Any] = {
            name: usual if (value := settings.pop(name, None)) is None else value for name, usual in _OWN.items()
        }
        dense = Problem.create(m, n, k, dtype, **settings)
        for name, value in _FIXED.items():
            require_choice(f"{name} of a grouped GEMM", getattr(dense, name), (value,))
        for name in ("gathers", "is_sorted"):
            require_choice(name, own[name], (False, True))
        own |= {name: checked_size(name, own[name], least=1) for name in ("experts", "top_k", "ep")}
        if own["experts"] > MAX_EXPERTS:
            raise InputError(f"experts is {own['experts']:,}, expected at most {MAX_EXPERTS:,} on one GPU.")
        if m % own["top_k"]:
            raise InputError(f"m is {m}, expected a multiple of top_k, {own['top_k']}, since it counts rows.")
        if not own["is_sorted"] and m > MAX_UNSORTED_ROWS:
            raise InputError(f"m is {m}, expected at most {MAX_UNSORTED_ROWS} rows, since they are not sorted.")
        return cls(**dense.as_dict(), **own)

    @property
    def tokens(self) -> int:
        return self.m // self.top_k

    @property
    def a_rows(self) -> int:
        return self.tokens if self.gathers else self.m

    @property
    def order(self) -> str:
        """How a tile finds its rows of A: as a "sorted" run, "indexed" one by one, or as one "unsorted" row."""
        return "unsorted" if not self.is_sorted else "indexed" if self.gathers else "sorted"

    @property
    def groups(self) -> int:
        """The number of runs of rows that each have one expert."""
        return self.experts if self.is_sorted else self.m

    @property
    def table_size(self) -> int:
        # Few sizes, so that most layers share their binaries and can borrow one another's configs.
        return max(256, 1 << (self.experts - 1).bit_length()) if self.is_sorted else MAX_UNSORTED_ROWS

    @property
    def spreads_blocks(self) -> bool:
        return self.is_sorted

    @property
    def representative(self) -> Self:
        return self.with_m(self.top_k * bucket_end(self.tokens)) if self.is_sorted and not self.is_empty else self

    def row_tiles(self, tile_m: int) -> int:
        used = min(self.groups, self.m)
        return used + (self.m - used) // tile_m

    @cached_property
    def row_counts(self) -> np.ndarray:
        """Returns the rows of each group, in each of a few routings like the trials'."""
        rows = ceil_div(self.m, self.ep)
        if not self.is_sorted:
            return np.ones((1, rows), dtype=int)
        generator, ranks = np.random.default_rng(0), np.arange(1, self.experts + 1)
        return np.concatenate([generator.multinomial(rows, ranks**-skew / sum(ranks**-skew), 4) for skew in SKEWS])

    def mean_row_tiles(self, heights: np.ndarray) -> np.ndarray:
        """Returns, for each height of a tile, the tiles that the rows of those routings take on average."""
        return np.ceil(self.row_counts / heights[:, None, None]).sum(2).mean(1)

    @property
    def op(self) -> Operation:
        return operation_named("grouped_gemm")

    @property
    def sizes(self) -> dict[str, int]:
        return {"m": self.m, "n": self.n, "k": self.k, "experts": self.experts, "top_k": self.top_k, "ep": self.ep}

    @property
    def settings(self) -> str:
        unusual = replace(self, m=MAX_SIZE, n=MAX_SIZE, k=MAX_SIZE).unusual_settings()
        return " ".join([self.dtype, *(f"{name}={value}" for name, value in unusual.items() if name not in self.sizes)])

    @property
    def log_sizes(self) -> tuple[float, ...]:
        """The octaves of one group's rows, which the best tile follows, of all touched weights' rows, and of k."""
        rows = ceil_div(self.m, self.ep)
        sizes = max(rows / max(self.groups, 1), 8), self.n * min(rows, self.groups), self.k
        return tuple(math.log2(max(size, 1)) for size in sizes)

    @property
    def position(self) -> list[float]:
        return [weight * size for weight, size in zip((1, 0.5, 0.7), self.log_sizes, strict=True)]

    @property
    def file_stem(self) -> str:
        return f"{self.dtype}-{self.m}x{self.n}x{self.k}x{self.experts}"

    @property
    def weight(self) -> Hashable:
        return self.dtype, self.n, self.k, self.experts, self.prepared

    @property
    def shares_layout(self) -> bool:
        return False  # The GPU and the format decide it, and no search does.

    @cached_property
    def simpler(self) -> Self | None:
        return None

    @property
    def equivalents(self) -> tuple[Self, ...]:
        return ()

    @property
    def flops(self) -> int:
        return 2 * ceil_div(self.m, self.ep) * self.n * self.k

    @cached_property
    def bytes_moved(self) -> int:
        touched = float((self.row_counts > 0).sum(1).mean())
        weight = self._dense(0, self.n).bytes_moved
        rows = self._dense(ceil_div(self.m, self.ep), self.n).bytes_moved - weight
        return round(touched * weight) + rows - self._dense((self.m - self.a_rows) // self.ep, 0).bytes_moved

    @property
    def bytes_to_check(self) -> int:
        return 3 * self.experts * self._dense(0, self.n).bytes_moved + 4 * self.m * self.k + 40 * self.m * self.out_n

    def _dense(self, m: int, n: int) -> Problem:
        return replace(self.dense, m=m, n=n)

    @property
    def dense(self) -> Problem:
        """The product of all the rows with one expert."""
        return Problem(**super().as_dict())

    @cached_property
    def kind(self) -> Self:
        return replace(self, m=0, n=0, k=0, experts=self.table_size, top_k=1, ep=1)

    def as_dict(self) -> dict[str, Any]:
        return super().as_dict() | {name: getattr(self, name) for name in _OWN}

    def unusual_settings(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name, usual in _OWN.items() if getattr(self, name) != usual}
        return self.dense.unusual_settings() | {"experts": self.experts} | own


@dataclass(frozen=True)
class ExpertLayer:
    """A mixture-of-experts layer. `experts` counts all of the model's, which `ep` GPUs share evenly.

    `intermediate` is this GPU's part of that size.
    """

    experts: int
    top_k: int
    hidden: int
    intermediate: int
    dtype: str = "fp8"
    activation: str = "swiglu"
    bias: bool = False
    ep: int = 1

    def __post_init__(self) -> None:
        for name in ("experts", "top_k", "hidden", "intermediate", "ep"):
            checked_size(name, getattr(self, name), least=1)
        require_choice("dtype of experts", self.dtype, EXPERT_DTYPES)
        require_choice("activation", self.activation, ACTIVATIONS)
        if self.ep > self.experts:
            raise InputError(f"ep is {self.ep}, expected at most the number of experts, {self.experts}.")
        self.problems(1)

    def problems(self, tokens: int) -> tuple[GroupedProblem, GroupedProblem]:
        """Returns the problems of gate_up and of down."""
        rows, quantizes = checked_size("tokens", tokens) * self.top_k, DTYPES[self.dtype].a.scale is not None
        # Without the sort, an expert that two tokens choose is read twice. So they must be few beside the experts.
        skips_sort = rows <= MAX_UNSORTED_ROWS and (tokens == 1 or 8 * rows <= self.experts)
        shared: dict[str, Any] = {
            "experts": ceil_div(self.experts, self.ep), "top_k": self.top_k, "ep": self.ep, "bias": self.bias,
            "is_sorted": not skips_sort, "prepared": not quantizes,
        }  # fmt: skip
        first: dict[str, Any] = {
            "gathers": True,
            "activation": self.activation,
            "out_dtype": "fp8" if quantizes else "bf16",
        }
        n = self.intermediate * (2 if self.activation in GATED else 1)
        return (
            GroupedProblem.create(rows, n, self.hidden, self.dtype, **shared, **first),
            GroupedProblem.create(rows, self.hidden, self.intermediate, self.dtype, **shared),
        )
