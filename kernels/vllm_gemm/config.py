"""A config of the Triton kernel that vLLM and SGLang ship: their six parameters, and any further Triton options."""

import json
import reprlib
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from typing import Any

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.errors import ConfigError

BLOCK = 128  # the rows of B, and the elements along k, that share a scale
PARAMS = ("BLOCK_SIZE_M", "BLOCK_SIZE_N", "BLOCK_SIZE_K", "GROUP_SIZE_M", "num_warps", "num_stages")
MAX_TILE, MAX_WARPS, MAX_NUMBER = 512, 32, 2**20


@dataclass(frozen=True)
class VllmConfig(BaseConfig):
    BLOCK_SIZE_M: int = 64
    BLOCK_SIZE_N: int = 64
    BLOCK_SIZE_K: int = 128
    GROUP_SIZE_M: int = 16
    num_warps: int = 4
    num_stages: int = 3
    extra: str = "{}"  # further options as JSON, so that a set of them is one value of one axis

    @classmethod
    def from_entry(cls, entry: object, backend: str = "cuda") -> "VllmConfig":
        """Checks an entry of an engine's file, where warps and stages may be left to Triton's defaults."""
        if not isinstance(entry, dict):
            raise ConfigError(f"the config is {reprlib.repr(entry)}, expected keys such as BLOCK_SIZE_M.")
        values: dict[str, Any] = {"num_warps": 4, "num_stages": 2 if backend == "hip" else 3} | entry
        for name in PARAMS:
            if name not in values:
                raise ConfigError(f"{name} is missing.")
        for name, value in values.items():
            if not str(name).isidentifier() or name == "kernel":
                raise ConfigError(f"{reprlib.repr(name)} is no option of Triton's.")
            if type(value) not in ((int,) if name in PARAMS else (int, bool)) or not 0 <= value <= MAX_NUMBER:
                raise ConfigError(f"{name} is {reprlib.repr(value)}, expected a whole number up to {MAX_NUMBER}.")
        required = {name: values.pop(name) for name in PARAMS}
        return cls(**required, extra=json.dumps(values, sort_keys=True))

    def why_illegal(self) -> str | None:
        # A step has one scale for each row, so a longer step gives wrong answers.
        limits = {"BLOCK_SIZE_M": MAX_TILE, "BLOCK_SIZE_N": MAX_TILE, "BLOCK_SIZE_K": BLOCK, "num_warps": MAX_WARPS}
        entry = self.as_dict()
        for name, limit in limits.items():
            if entry[name].bit_count() != 1 or entry[name] > limit:
                return f"{name} is {entry[name]}, expected a power of two up to {limit}"
        return next((f"{name} is 0, expected 1 or more" for name in PARAMS if entry[name] == 0), None)

    @property
    def binary(self) -> Hashable:
        """Our copy takes the tile order as an argument, where vLLM's compiles it in."""
        return self if has_vllm() else replace(self, GROUP_SIZE_M=1)

    @property
    def tile(self) -> tuple[int, int, int]:
        return self.BLOCK_SIZE_M, self.BLOCK_SIZE_N, self.BLOCK_SIZE_K

    @property
    def triton_options(self) -> dict[str, Any]:
        return {"num_warps": self.num_warps, "num_stages": self.num_stages, **json.loads(self.extra)}

    def as_dict(self) -> dict[str, Any]:
        """Returns the entry as the engines' files have it."""
        return {name: getattr(self, name) for name in PARAMS} | self.triton_options

    def __str__(self) -> str:
        options = (f"{name.removeprefix('num_')}={value}" for name, value in self.triton_options.items())
        return " ".join(["x".join(map(str, self.tile)), f"group_m={self.GROUP_SIZE_M}", *options])


@cache
def has_vllm() -> bool:
    return find_spec("vllm") is not None
