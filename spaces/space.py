"""Lists the legal configs, or points, of a search space, and explains why the other points are not legal."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import ConfigError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Axes, Operation, Points, operation_named
from blocktune.spaces.loader import checked_axes, read_axes

SpaceSource = str | os.PathLike[str] | Mapping[str, Any] | None


@dataclass(frozen=True)
class Space:
    """An operation's search space, with the values of some axes overridden. A later override wins."""

    op: Operation
    overrides: tuple[tuple[tuple[str, tuple[Any, ...]], ...], ...] = ()

    @classmethod
    def create(cls, source: SpaceSource = None, op: Operation | None = None) -> "Space":
        """Takes the axes of a space file, or of a mapping like one, in place of the operation's own."""
        space = cls(op or operation_named())
        if source is None:
            return space
        models = space.op.axis_models
        return space.with_axes(
            checked_axes(dict(source), models) if isinstance(source, Mapping) else read_axes(Path(source), models)
        )

    @property
    def given(self) -> Axes:
        return {axis: values for axes in self.overrides for axis, values in axes}

    def with_axes(self, axes: Axes) -> "Space":
        return replace(self, overrides=(*self.overrides, tuple(axes.items()))) if axes else self

    def with_weight_layout(self, layout: Any) -> "Space":
        return self.with_axes({axis: (value,) for axis, value in layout._asdict().items()})

    def buildable(self, kind: BaseProblem, gpu: Gpu) -> Points:
        """Lists the points that suit some problem of this kind. All GPUs of an architecture share that work."""
        return _buildable(self, kind, Gpu(gpu.arch, gpu.arch, sms=1, memory_gib=0, l2_mib=0))

    def points(self, problem: BaseProblem, gpu: Gpu) -> Points:
        """Lists the points that a search of this problem may try."""
        buildable = self.buildable(problem.kind, gpu)
        reasons = [self.op.why_not_tried(problem, config, gpu) for config in buildable.legal]
        legal = tuple(config for config, reason in zip(buildable.legal, reasons, strict=True) if reason is None)
        return Points(legal, buildable.rejected + Counter(filter(None, reasons)))

    def required_points(self, problem: BaseProblem, gpu: Gpu) -> tuple[BaseConfig, ...]:
        if not (legal := self.points(problem, gpu).legal):
            raise ConfigError(self.why_empty(problem, gpu))
        return legal

    def why_empty(self, problem: BaseProblem, gpu: Gpu) -> str:
        """Explains a space with no legal point, and names the axes that would each give it some if loosened."""
        given = self.given

        def without(axis: str) -> Space:
            return Space(self.op).with_axes({name: values for name, values in given.items() if name != axis})

        loosen = " or ".join(axis for axis in given if without(axis).points(problem, gpu).legal)
        advice = f"; loosen {loosen or 'more than one of ' + ', '.join(given)}" if given else ""
        reasons = self.points(problem, gpu).rejected.most_common(1)
        because = f", mostly because {reasons[0][0]}" if reasons else ""
        return f"No point of the space can run {problem} on {gpu.name}{because}{advice}."


@lru_cache(maxsize=32)
def _buildable(space: Space, kind: BaseProblem, gpu: Gpu) -> Points:
    return space.op.configs(kind, gpu, list(map(dict, space.overrides)))
