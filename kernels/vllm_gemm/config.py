"""A config of the Triton kernel that vLLM and SGLang ship: their six knobs, and any further options for Triton."""

import json
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from blocktune.kernels.errors import ConfigError, require_choice
from blocktune.kernels.gemm.config import Config

TARGET = "vllm"
# The rows of B, and the elements along k, that share a scale.
BLOCK = 128
INSTALLED, DESIGN = "vllm", "design"
KERNELS = {INSTALLED: "vLLM's own kernel", DESIGN: "blocktune's kernel of vLLM's design"}
KNOB_AXES = {
    "BLOCK_SIZE_M": "tile_m",
    "BLOCK_SIZE_N": "tile_n",
    "BLOCK_SIZE_K": "tile_k",
    "GROUP_SIZE_M": "group_m",
    "num_warps": "warp_m",
    "num_stages": "stages",
}
MAX_TILE, MAX_WARPS, MAX_NUMBER = 512, 32, 2**20


@dataclass(frozen=True, kw_only=True)
class VllmConfig(Config):
    """Their kernel is a pointer pipeline, so samplers and the cost model take this as any config. It equals none."""

    group_m: int = 16
    kernel: str = DESIGN
    extra: str = "{}"  # as JSON, since a study's parameters are numbers and text

    @classmethod
    def from_dict(cls, values: Config | Mapping[str, Any]) -> "VllmConfig":
        """From what `as_dict` gave."""
        entry = dict(values.as_dict() if isinstance(values, Config) else values)
        kernel = entry.pop("kernel", None)
        require_choice("kernel", kernel, KERNELS)
        return replace(cls.from_entry(entry), kernel=kernel)

    @classmethod
    def from_entry(cls, entry: object, backend: str = "cuda") -> "VllmConfig":
        """From an entry of an engine's file, where warps and stages may be left to Triton's defaults for a backend."""
        if not isinstance(entry, dict):
            raise ConfigError(f"the config is {reprlib.repr(entry)}, expected keys such as BLOCK_SIZE_M.")
        values: dict[str, Any] = {"num_warps": 4, "num_stages": 2 if backend == "hip" else 3} | entry
        for name in KNOB_AXES:
            if name not in values:
                raise ConfigError(f"{name} is missing.")
        for name, value in values.items():
            if not str(name).isidentifier() or name == "kernel":
                raise ConfigError(f"{reprlib.repr(name)} is no option of Triton's.")
            if type(value) not in ((int,) if name in KNOB_AXES else (int, bool)) or not 0 <= value <= MAX_NUMBER:
                raise ConfigError(f"{name} is {reprlib.repr(value)}, expected a whole number up to {MAX_NUMBER}.")
        axes = {axis: values.pop(name) for name, axis in KNOB_AXES.items()}
        return cls(**axes, extra=json.dumps(values, sort_keys=True))

    def why_illegal(self) -> str | None:
        # A step has one scale for each row, so a longer step gives wrong answers.
        limits = {"BLOCK_SIZE_M": MAX_TILE, "BLOCK_SIZE_N": MAX_TILE, "BLOCK_SIZE_K": BLOCK}
        entry = self.entry()
        for name, limit in (limits | {"num_warps": MAX_WARPS}).items():
            if entry[name].bit_count() != 1 or entry[name] > limit:
                return f"{name} is {entry[name]}, expected a power of two up to {limit}"
        return next((f"{name} is 0, expected 1 or more" for name in KNOB_AXES if entry[name] == 0), None)

    @property
    def binary(self) -> "VllmConfig":
        """Ours takes the tile order as an argument, where theirs compiles it in."""
        return self if self.kernel == INSTALLED else replace(self, group_m=1)

    @property
    def triton_options(self) -> dict[str, Any]:
        return {"num_warps": self.warps, "num_stages": self.stages, **json.loads(self.extra)}

    def entry(self) -> dict[str, Any]:
        """As the engines' files have it."""
        return {name: getattr(self, axis) for name, axis in KNOB_AXES.items()} | self.triton_options

    def as_dict(self) -> dict[str, Any]:
        return {"kernel": self.kernel} | self.entry()

    def __str__(self) -> str:
        options = (f"{name.removeprefix('num_')}={value}" for name, value in self.triton_options.items())
        return " ".join([f"{self.tile_m}x{self.tile_n}x{self.tile_k}", f"group_m={self.group_m}", *options])
