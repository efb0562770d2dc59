"""Goes through a grid region by region: a rule's verdict holds for all values of the axes that it did not read."""

from collections.abc import Callable, Iterator
from typing import Any, cast

from blocktune.kernels.gemm.aliases import Grid
from blocktune.kernels.gemm.config import Config


class _Probe:
    """Stands in for a config, and takes an axis's first value when it is first read."""

    def __init__(self, axes: Grid) -> None:
        self._axes = axes
        self._positions: dict[str, int] = {}

    def __getattr__(self, axis: str) -> Any:
        self._move(axis, 0)
        return self._axes[axis][0]

    def _move(self, axis: str, position: int) -> None:
        self._positions[axis] = position
        setattr(self, axis, self._axes[axis][position])

    def region(self) -> Grid:
        return self._axes | {axis: (getattr(self, axis),) for axis in self._positions}

    def advance(self) -> bool:
        """Moves the axis that was read last to its next value. False when all have been through theirs."""
        while self._positions:
            axis, position = self._positions.popitem()
            if position + 1 < len(self._axes[axis]):
                self._move(axis, position + 1)
                return True
            delattr(self, axis)
        return False


for _name, _member in vars(Config).items():
    if isinstance(_member, property):
        setattr(_Probe, _name, _member)


def verdicts(axes: Grid, rule: Callable[[Config], str | None]) -> Iterator[tuple[str | None, Grid]]:
    """Cuts the grid into smaller grids, and gives each with what the rule says of all its points."""
    probe = _Probe(axes)
    while True:
        yield rule(cast(Config, probe)), probe.region()
        if not probe.advance():
            return
