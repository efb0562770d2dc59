"""The problem of the engines' expert kernel: both GEMMs of one GPU's part of a layer, at one number of tokens."""

import math
from collections.abc import Hashable
from dataclasses import MISSING, asdict, dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError, checked_size, require_choice
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.operation import Operation, operation_named
from blocktune.kernels.vllm_gemm.config import BLOCK

_SIZES = ("m", "experts", "top_k", "hidden", "intermediate", "ep")
_SETTINGS = ("gated", "bias", "fnuz")


@dataclass(frozen=True)
class ExpertsProblem(BaseProblem):
    """The engines launch both GEMMs with one config, which they choose by m. Make one with `create`."""

    m: int  # tokens
    experts: int  # on this GPU
    top_k: int
    hidden: int
    intermediate: int  # this GPU's part
    ep: int = 1
    gated: bool = True
    bias: bool = False
    fnuz: bool = False

    @classmethod
    def create(cls, **given: Any) -> "ExpertsProblem":
        for name in given:
            require_choice("a field of an expert layer", name, (*_SIZES, *_SETTINGS))
        if missing := [field.name for field in fields(cls) if field.default is MISSING and field.name not in given]:
            raise InputError(f"{missing[0]} is missing, expected m, experts, top_k, hidden and intermediate.")
        given |= {name: checked_size(name, given[name], least=1) for name in _SIZES if name in given}
        problem = cls(**given)
        for name in _SETTINGS:
            require_choice(name, getattr(problem, name), (False, True))
        if problem.top_k > problem.all_experts:
            raise InputError(f"top_k is {problem.top_k}, expected at most the {problem.all_experts} experts.")
        if problem.intermediate % BLOCK:
            raise InputError(
                f"one GPU's intermediate size is {problem.intermediate}, expected a multiple of {BLOCK}, "
                "so that no block of scales is split."
            )
        _ = problem.gemms  # They check the limits of the sizes.
        return problem

    @classmethod
    def of_layer(cls, gate_up: GroupedProblem) -> "ExpertsProblem":
        """Returns the problem of the layer whose first grouped GEMM this is."""
        for name, expected in (("dtype", "fp8"), ("quant", "ab"), ("group_n", BLOCK), ("group_k", BLOCK)):
            if (value := getattr(gate_up, name)) != expected:
                raise InputError(f"the experts' {name} is {value!r}, expected {expected!r} for the target vllm.")
        return cls.create(
            m=gate_up.tokens, experts=gate_up.experts, top_k=gate_up.top_k, hidden=gate_up.k,
            intermediate=gate_up.out_n, ep=gate_up.ep, gated=gate_up.is_gated, bias=gate_up.bias, fnuz=gate_up.fnuz,
        )  # fmt: skip

    @property
    def rows(self) -> int:
        return self.m * self.top_k

    @property
    def all_experts(self) -> int:
        return self.experts * self.ep

    @property
    def is_sorted(self) -> bool:
        """Whether vLLM sorts the rows by expert. If they are few beside the experts, it gives each row a tile."""
        return self.ep > 1 or 4 * self.rows > self.experts

    def padded_rows(self, tile_m: int) -> int:
        """Returns the rows that vLLM's grid covers, which are enough for any routing."""
        return self.rows + min(self.rows, self.all_experts) * (tile_m - 1)

    @cached_property
    def gemms(self) -> tuple[GroupedProblem, GroupedProblem]:
        """The two GEMMs. The activation between them is another kernel's work."""
        shared: dict[str, Any] = {name: getattr(self, name) for name in ("experts", "top_k", "ep", "bias", "fnuz")}
        width = self.intermediate * (1 + self.gated)
        gate_up = GroupedProblem.create(self.rows, width, self.hidden, gathers=True, **shared)
        down = GroupedProblem.create(self.rows, self.hidden, self.intermediate, **shared)
        return replace(gate_up, is_sorted=self.is_sorted), replace(down, is_sorted=self.is_sorted)

    @property
    def dense(self) -> Problem:
        """A dense product in the same formats."""
        return Problem.create(self.rows, self.hidden, self.intermediate, fnuz=self.fnuz)

    @property
    def op(self) -> Operation:
        return operation_named("vllm_experts")

    @property
    def kind(self) -> Self:
        return replace(self, m=0, experts=0, top_k=0, hidden=0, intermediate=0, ep=1)

    @property
    def weight(self) -> Hashable:
        return replace(self, m=0)

    @property
    def settings(self) -> str:
        unusual = (name for name in _SETTINGS if getattr(self, name) != getattr(ExpertsProblem, name))
        return " ".join(["fp8", *(f"{name}={getattr(self, name)}" for name in unusual)])

    @property
    def position(self) -> list[float]:
        """That of the first GEMM, and the tokens, which tell apart the problems in which each expert has few rows."""
        return [*self.gemms[0].position, math.log2(self.m) / 2]

    @property
    def file_stem(self) -> str:
        return f"fp8-{self.m}x{self.hidden}x{self.intermediate}x{self.experts}"

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def layer(self) -> str:
        """The layer, in the terms of a search's flags."""
        sizes = f"{self.all_experts},{self.top_k},{self.hidden},{self.intermediate}"
        return " ".join([f"experts={sizes}", *[f"ep={self.ep}"] * (self.ep > 1), self.settings])

    def __str__(self) -> str:
        return f"m={self.m} {self.layer}"
