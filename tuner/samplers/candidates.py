"""The points that a kind of problem may try, with all that is worked out once for them and shared by its shapes."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from optuna.distributions import BaseDistribution, CategoricalDistribution

from blocktune.configs.prior import Predictor, Prior
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.encoding import normalized
from blocktune.spaces.space import Space


class _Choices(CategoricalDistribution):
    """Choices that never change, and that Optuna therefore need not compare and copy in every trial."""

    def __eq__(self, other: object) -> bool:
        return self is other or super().__eq__(other)

    __hash__ = CategoricalDistribution.__hash__

    def __deepcopy__(self, memo: object) -> "_Choices":
        return self


class PointSet:
    """All the points of one kind of problem, as arrays and as Optuna's distributions."""

    def __init__(self, points: Sequence[BaseConfig], kind: BaseProblem, gpu: Gpu, prior: Prior | None = None) -> None:
        self.points = points
        self.index = {config: index for index, config in enumerate(points)}
        self.predictor = Predictor(points, kind, gpu, prior)
        self.features, self.model = self.predictor.features, self.predictor.model
        self.distributions: dict[str, BaseDistribution] = {
            axis: _Choices(np.unique(column).tolist())
            for axis, column in self.model.columns.items()
            if (column != column[0]).any()
        }
        numbers: dict[Hashable, int] = {}
        self.binaries = np.array([numbers.setdefault(config.binary, len(numbers)) for config in points])
        self.tilings = self.features.groups(kind.op.tiling_axes or tuple(self.features.columns))

    def indices(self, configs: Iterable[BaseConfig]) -> list[int]:
        """Returns the indices of the configs that are among the points."""
        return [index for index in map(self.index.get, configs) if index is not None]

    @cached_property
    def coordinates(self) -> np.ndarray:
        """The points in the unit cube, with a row for each axis that varies."""
        rows = [normalized(self.features.columns[axis], log=True) for axis in self.features.varying]
        return np.array(rows, dtype=np.float32).reshape(len(rows), len(self.points))


@lru_cache(maxsize=8)
def point_set_of(space: Space, kind: BaseProblem, gpu: Gpu) -> PointSet:
    return PointSet(space.buildable(kind, gpu).legal, kind, gpu)


class Candidates:
    """The points that one problem may try. Most are never proposed, so each is checked only when it is."""

    def __init__(self, point_set: PointSet, allows: Callable[[BaseConfig], bool] = lambda config: True) -> None:
        self.point_set, self._allows = point_set, allows
        self.open = np.ones(len(point_set.points), dtype=bool)  # neither tried nor known to be ruled out
        self._allowed: set[int] = set()

    def __contains__(self, config: BaseConfig) -> bool:
        return config in self.point_set.index and self._allows(config)

    def confirm(self, indices: Iterable[int]) -> np.ndarray:
        """Returns those of the points that are allowed, and closes the others."""
        allowed = []
        for index in indices:
            if index in self._allowed or self._allows(self.point_set.points[index]):
                self._allowed.add(index)
                allowed.append(index)
            else:
                self.open[index] = False
        return np.array(allowed, dtype=int)
