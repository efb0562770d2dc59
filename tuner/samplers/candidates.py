"""The points that a kind of problem may try, with all that is worked out once for them and shared by its shapes."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from optuna.distributions import BaseDistribution, CategoricalDistribution

from blocktune.configs.prior import Predictor, Prior
from blocktune.kernels.gemm.config import LAUNCH_AXES, Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.encoding import group_numbers, normalized
from blocktune.spaces.points import buildable_points
from blocktune.spaces.space import Space


class _Choices(CategoricalDistribution):
    """They never change. Optuna would compare and copy each axis's choices several times in every trial."""

    def __eq__(self, other: object) -> bool:
        return self is other or super().__eq__(other)

    __hash__ = CategoricalDistribution.__hash__

    def __deepcopy__(self, memo: object) -> "_Choices":
        return self


class CandidateSet:
    def __init__(self, points: Sequence[Config], kind: Problem, gpu: Gpu, prior: Prior | None = None) -> None:
        self.points = points
        self.index = {config: index for index, config in enumerate(points)}
        self.predictor = Predictor(points, kind, gpu, prior)
        self.features = features = self.predictor.features
        columns = features.columns | self.predictor.model.axes
        self.distributions: dict[str, BaseDistribution] = {
            axis: _Choices(np.unique(columns[axis]).tolist())
            for axis in vars(points[0])
            if (columns[axis] != columns[axis][0]).any()
        }
        compiled_in = [axis for axis in features.varying if axis not in LAUNCH_AXES or axis == "reduction_strategy"]
        sharing = [columns["split_k"] > 1, columns["stream_k"] > 0]
        self.binaries = group_numbers([*sharing, *(features.codes[axis] for axis in compiled_in)])

    def indices(self, configs: Iterable[Config]) -> list[int]:
        """Of those that are points."""
        return [index for index in map(self.index.get, configs) if index is not None]

    @cached_property
    def places(self) -> np.ndarray:
        """The points in the unit cube, with a row for each axis that varies."""
        rows = [normalized(self.features.columns[axis], log=True) for axis in self.features.varying]
        return np.array(rows, dtype=np.float32).reshape(len(rows), len(self.points))


@lru_cache(maxsize=8)
def space_catalog(space: Space, kind: Problem, gpu: Gpu) -> CandidateSet:
    return CandidateSet(buildable_points(space, kind, gpu).legal, kind, gpu)


class Candidates:
    """The points of a catalog that one problem may try. Most are never proposed, so each is checked only when it is."""

    def __init__(self, catalog: CandidateSet, allows: Callable[[Config], bool] = lambda config: True) -> None:
        self.catalog, self._allows = catalog, allows
        self.open = np.ones(len(catalog.points), dtype=bool)  # neither tried nor known to be ruled out
        self._allowed: set[int] = set()

    def __contains__(self, config: Config) -> bool:
        return config in self.catalog.index and self._allows(config)

    def confirm(self, indices: Iterable[int]) -> np.ndarray:
        """Those of them that are allowed. The others are closed."""
        allowed = []
        for index in indices:
            if index in self._allowed or self._allows(self.catalog.points[index]):
                self._allowed.add(index)
                allowed.append(index)
            else:
                self.open[index] = False
        return np.array(allowed, dtype=int)
