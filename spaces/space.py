"""A search space: for each pipeline, the values that each axis may take."""

import itertools
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from blocktune.kernels.gemm.aliases import PROBLEM_AXES, Axes, grids_for
from blocktune.kernels.gemm.config import DEFAULTS, PIPELINES, WeightLayout
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.loader import checked_axes, read_axes
from blocktune.spaces.yaml_file import load_as_text

# Every axis with its values, in the order of `Config`.
Grid = tuple[tuple[str, tuple[Any, ...]], ...]
SpaceSource = str | os.PathLike[str] | Mapping[str, Any] | None


@dataclass(frozen=True)
class Space:
    grids: tuple[Grid, ...]
    given: Axes = field(default_factory=dict, compare=False)  # as the user's file has them

    @classmethod
    def create(cls, source: SpaceSource = None) -> "Space":
        """The built-in space, with the axes of a space file, or of a mapping like one, in place of its own."""
        if source is None:
            return _builtin()
        given = checked_axes(dict(source)) if isinstance(source, Mapping) else read_axes(Path(source))
        return replace(_builtin().with_axes(given), given=given)

    def with_axes(self, axes: Axes) -> "Space":
        grids = (tuple(changed.items()) for grid in self.grids for changed in grids_for(axes, dict(grid)))
        return replace(self, grids=tuple(grids))

    def with_weight_layout(self, layout: WeightLayout) -> "Space":
        return self.with_axes({axis: (value,) for axis, value in layout._asdict().items()})

    def without(self, axis: str) -> "Space":
        """With one of the file's axes back at its built-in values."""
        return _builtin().with_axes({name: values for name, values in self.given.items() if name != axis})

    def problems(self, requested: Iterable[Problem]) -> list[Problem]:
        """Each of them with each scale group that the file lists."""
        listed = {setting: self.given[axis] for axis, (setting, _) in PROBLEM_AXES.items() if axis in self.given}
        variants = [dict(zip(listed, values, strict=True)) for values in itertools.product(*listed.values())]
        return list(dict.fromkeys(Problem.create(**one.as_dict() | groups) for one in requested for groups in variants))


@cache
def untuned_space() -> Space:
    return _builtin().with_axes(_builtin_axes("untuned"))


@cache
def _builtin() -> Space:
    defaults = {axis: (value,) for axis, value in DEFAULTS.items()}
    return Space(tuple(tuple((defaults | _builtin_axes(name) | {"pipeline": (name,)}).items()) for name in PIPELINES))


def _builtin_axes(name: str) -> Axes:
    return checked_axes(load_as_text((files("blocktune.spaces.builtin") / f"{name}.yaml").read_text("utf-8")))
