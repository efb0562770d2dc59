"""Picks a seeded, well-spread subset of the legal points. A tier is a named budget for such a subset."""

from collections.abc import Sequence

import numpy as np

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.cost_model import axis_columns
from blocktune.spaces.encoding import normalized

# The number of points for a whole run. `weekly` takes them all.
TIERS = {"ci": 64, "daily": 8000, "weekly": None}


def tier_share(tier: str, problems: int, position: int) -> int | None:
    """Returns how many points the problem at this position gets: at least one, or None for all."""
    budget = TIERS[tier]
    return budget and max(1, budget // problems + (position < budget % problems))


def spread(points: Sequence[BaseConfig], count: int | None, seed: int) -> list[BaseConfig]:
    """Picks `count` points: up to half nearest to a Sobol sequence, and the rest by farthest-point sampling."""
    if count is None or count >= len(points):
        return list(points)
    from torch.quasirandom import SobolEngine  # Imported late: a search with no tier starts without torch.

    columns = [column for column in map(normalized, axis_columns(points).values()) if column.any()]
    places = np.array(columns, dtype=np.float32)
    squares = np.square(places).sum(0)

    def distances(place: np.ndarray) -> np.ndarray:
        return squares - 2 * (place @ places) + place @ place

    targets = SobolEngine(len(columns), scramble=True, seed=seed).draw((count + 1) // 2).numpy()
    chosen: list[int] = []
    gaps = np.full(len(points), np.inf, dtype=np.float32)

    def choose(index: int) -> None:
        if gaps[index] > -np.inf:
            chosen.append(index)
            np.minimum(gaps, distances(places[:, index]), out=gaps)
            gaps[index] = -np.inf

    for target in targets:
        choose(int(distances(target).argmin()))
    while len(chosen) < count:
        choose(int(gaps.argmax()))
    return [points[index] for index in chosen]
