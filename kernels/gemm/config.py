"""The GEMM's config: one value for each tuning axis. No axis changes the answer beyond rounding."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple, Self

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.errors import ConfigError, check_like

PIPELINES = ("pointer", "tma", "specialized")
NAMED_VALUES = {
    "pipeline": PIPELINES,
    "scheduler": ("cooperative", "pingpong"),
    "epilogue": ("cshuffle", "default"),
    "reduction_strategy": ("linear", "tree", "atomic"),
}


class WeightLayout(NamedTuple):
    """The axes that are fixed when a weight is prepared, and so cannot vary with m."""

    preshuffle: bool = False
    b_preshuffle_quant: bool = False
    fragments: bool = False  # an FP4 weight and its scales both in panels, whatever the others say


@dataclass(frozen=True, kw_only=True)
class Config(BaseConfig):
    """How to run a GEMM; see docs/spaces.md. A new axis needs a default that keeps stored configs valid."""

    pipeline: str = "pointer"
    tile_m: int = 64
    tile_n: int = 64
    tile_k: int = 128
    warp_m: int = 4
    warp_n: int = 1
    warp_tile_m: int = 0
    warp_tile_n: int = 0
    stages: int = 3
    scheduler: str = "cooperative"
    epilogue: str = "cshuffle"
    unroll: int = 1
    swap: bool = False
    split_k: int = 1
    stream_k: int = 0
    reduction_strategy: str = "linear"
    persistent: bool = True
    group_m: int = 8
    blocks_per_sm: int = 1
    dependent_launch: bool = False
    pad_k: bool = True
    preshuffle: bool = False
    a_preshuffle_quant: bool = False
    b_preshuffle_quant: bool = False
    fragments: bool = False
    early_trigger: bool = True
    prefetch: int = 0
    expand_in_loop: bool = False

    @classmethod
    def from_dict(cls, values: "Config | Mapping[str, Any]") -> "Config":
        """Makes a config from a user's or a file's values, and checks each of them."""
        values = values.as_dict() if isinstance(values, Config) else values
        if not isinstance(values, Mapping):
            raise ConfigError(f"config is {values!r}, expected a Config or a mapping of axes to values.")
        for axis, value in values.items():
            if axis not in DEFAULTS:
                raise ConfigError(f"{axis!r} is not an axis; the axes are {', '.join(AXES)}.")
            check_like(axis, value, NAMED_VALUES.get(axis, DEFAULTS[axis]))
        return cls(**values)

    @property
    def warps(self) -> int:
        return self.warp_m * self.warp_n

    @property
    def mma_tile(self) -> tuple[int, int]:
        """The tile's rows and columns as the MMA sees them, which `swap` exchanges."""
        return (self.tile_n, self.tile_m) if self.swap else (self.tile_m, self.tile_n)

    @property
    def tile_consumers(self) -> int:
        """The number of consumer warpgroups that work on one tile."""
        return 1 if self.scheduler == "pingpong" else self.warps // 4

    @property
    def binary(self) -> Hashable:
        sharing = (self.split_k > 1, self.stream_k > 0, self.reduction_strategy) if self.shares_tiles else None
        return _compiled_axes(self), sharing, self.prefetch > 0

    @property
    def shares_tiles(self) -> bool:
        """Whether a tile's k may be split among several blocks, by split-K or stream-K."""
        return self.split_k > 1 or self.stream_k > 0

    @property
    def in_panels(self) -> bool:
        return self.preshuffle or self.fragments

    @property
    def weight_layout(self) -> WeightLayout:
        return WeightLayout(self.preshuffle, self.b_preshuffle_quant, self.fragments)

    def with_weight_layout(self, layout: WeightLayout) -> Self:
        return replace(self, **layout._asdict())

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(DEFAULTS | state)  # An older pickle lacks the later axes.

    def __str__(self) -> str:
        always = ("pipeline", "tile_m", "tile_n", "tile_k", "warp_m", "warp_n", "stages")
        others = [
            axis if value is True else f"{axis}={value}"
            for axis, value in vars(self).items()
            if axis not in always and value != DEFAULTS[axis]
        ]
        tile = f"{self.tile_m}x{self.tile_n}x{self.tile_k}"
        return " ".join([self.pipeline, tile, f"warps={self.warps}", f"stages={self.stages}", *others])


DEFAULTS: dict[str, Any] = {field.name: field.default for field in fields(Config)}
AXES = tuple(DEFAULTS)
# Axes that no rule for building a kernel reads. Only the first four can change the binary.
LAUNCH_AXES = (
    "split_k", "stream_k", "reduction_strategy", "prefetch",
    "persistent", "early_trigger", "group_m", "a_preshuffle_quant", "b_preshuffle_quant",
)  # fmt: skip
_compiled_axes = attrgetter(*(axis for axis in AXES if axis not in LAUNCH_AXES))
