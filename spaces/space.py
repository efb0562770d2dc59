"""A search space: for each pipeline, the values that each axis may take."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from blocktune.kernels.config import DEFAULTS, PIPELINES, WeightLayout
from blocktune.spaces.space_file import Axes, checked_axes, read_axes

# Every axis with its values, in the order of `Config`.
Grid = tuple[tuple[str, tuple[Any, ...]], ...]
SpaceSource = str | os.PathLike[str] | Mapping[str, Any] | None


@dataclass(frozen=True)
class Space:
    grids: tuple[Grid, ...]

    @classmethod
    def of(cls, source: SpaceSource = None) -> "Space":
        """The built-in space, with the axes of a space file, or of a mapping like one, in place of its own."""
        if source is None:
            return _builtin()
        axes = checked_axes(dict(source)) if isinstance(source, Mapping) else read_axes(Path(source))
        return _builtin().with_axes(axes)

    def with_axes(self, axes: Axes) -> "Space":
        pipelines = axes.get("pipeline", PIPELINES)
        kept = (dict(grid) for grid in self.grids if dict(grid)["pipeline"][0] in pipelines)
        return Space(tuple(tuple((grid | axes | {"pipeline": grid["pipeline"]}).items()) for grid in kept))

    def with_weight_layout(self, layout: WeightLayout) -> "Space":
        return self.with_axes({axis: (value,) for axis, value in layout._asdict().items()})


@cache
def untuned_space() -> Space:
    return _builtin().with_axes(_builtin_axes("untuned"))


@cache
def _builtin() -> Space:
    defaults = {axis: (value,) for axis, value in DEFAULTS.items()}
    return Space(tuple(tuple((defaults | _builtin_axes(name) | {"pipeline": (name,)}).items()) for name in PIPELINES))


def _builtin_axes(name: str) -> Axes:
    return read_axes(files("blocktune.spaces.builtin") / f"{name}.yaml")
