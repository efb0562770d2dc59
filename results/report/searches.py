"""What the trials of each search show. A search is one problem, GPU, source and pair of versions."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from blocktune.configs.records import Status
from blocktune.kernels.gemm.config import AXES, Config
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS, Problem
from blocktune.kernels.versions import Versions

# A browser draws this many dots at once without a pause.
MAX_DOTS = 2000
_KEY_COLUMNS = [*PROBLEM_FIELDS, "gpu", "source", "triton", "kernel"]
# Only the number of warps is free: `swap` decides whether it stands in warp_m or in warp_n.
_FREE_AXES = ["warps", *(axis for axis in AXES if axis not in ("warp_m", "warp_n"))]
_NUMBER = re.compile(r"0x[0-9a-f]+|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
# Tuples, by the number of their search.
Grouped = defaultdict[int, list[tuple[Any, ...]]]


class SearchKey(NamedTuple):
    problem: Problem
    gpu: str
    source: str
    versions: Versions


class Failure(NamedTuple):
    status: str
    detail: str

    @property
    def cause(self) -> tuple[str, str]:
        """The same for messages that differ only in their numbers."""
        return self.status, _NUMBER.sub("#", self.detail)


@dataclass(frozen=True)
class Search:
    trials: int
    fastest: tuple[Config, float] | None
    failures: list[Failure]
    dots: list[tuple[int, float]]  # a trial's number and time
    improvements: list[tuple[int, float]]  # of those, the ones faster than all before
    tiles: list[tuple[int, int, float, int]]  # tile_m, tile_n, the best time, the trials
    axis_costs: list[tuple[str, float]]


def searches_in(stored: pd.DataFrame) -> dict[SearchKey, Search]:
    """`stored` has the columns of an export, and each problem's trials in their order."""
    if stored.empty:
        return {}
    trials = _standing(stored)
    is_ok = trials["status"] == Status.OK.value
    passed = trials[is_ok].astype({"us": float})
    fastest = {
        search: (Config(**dict(zip(AXES, values, strict=True))), us)
        for search, [(us, *values)] in _grouped(_fastest(passed), "us", *AXES).items()
    }
    failures = _grouped(trials[~is_ok], "status", "detail")
    dots, improvements, tiles, costs = _dots(passed), _improvements(passed), _tiles(passed), _axis_costs(passed)
    last_trials = _grouped(trials.drop_duplicates("search", keep="last"), "number", *_KEY_COLUMNS)
    return {
        SearchKey(Problem(*problem), gpu, source, Versions(triton, kernel)): Search(
            trials=count,
            fastest=fastest.get(search),
            failures=[Failure(*failure) for failure in failures[search]],
            dots=dots[search],
            improvements=improvements[search],
            tiles=tiles[search],
            axis_costs=costs[search],
        )
        for search, [(count, *problem, gpu, source, triton, kernel)] in last_trials.items()
    }


def _standing(stored: pd.DataFrame) -> pd.DataFrame:
    """A config counts once in a search: in the place of its first trial, with the outcome of its last."""
    trials = stored.assign(search=stored.groupby(_KEY_COLUMNS, sort=False, observed=True).ngroup())
    trials["place"] = trials.groupby(["search", *AXES], sort=False, observed=True).ngroup()
    trials = trials.drop_duplicates("place", keep="last").sort_values("place")
    return trials.assign(number=trials.groupby("search").cumcount() + 1)


def _fastest(passed: pd.DataFrame) -> pd.DataFrame:
    return passed.sort_values("us", kind="stable").drop_duplicates("search")


def _grouped(rows: pd.DataFrame, *columns: str) -> Grouped:
    """One pass over plain lists: pandas is slow on thousands of small groups."""
    grouped: Grouped = defaultdict(list)
    values = zip(*(rows[column].tolist() for column in columns), strict=True)
    for search, row in zip(rows["search"].tolist(), values, strict=True):
        grouped[search].append(row)
    return grouped


def _dots(passed: pd.DataFrame) -> Grouped:
    times = passed.groupby("search")["us"]
    stride = np.ceil(times.transform("size") / MAX_DOTS)
    return _grouped(passed[times.cumcount() % stride == 0], "number", "us")


def _improvements(passed: pd.DataFrame) -> Grouped:
    so_far = passed[["search", "number"]].assign(us=passed.groupby("search")["us"].cummin())
    return _grouped(so_far.drop_duplicates(["search", "us"]), "number", "us")


def _tiles(passed: pd.DataFrame) -> Grouped:
    tiles = passed.groupby(["search", "tile_m", "tile_n"], observed=True)["us"].agg(["min", "size"])
    return _grouped(tiles.reset_index(), "tile_m", "tile_n", "min", "size")


def _axis_costs(passed: pd.DataFrame) -> Grouped:
    """What another value of an axis costs: the median, over those values, of their best time over the search's best."""
    passed = passed.assign(warps=passed["warp_m"].astype(int) * passed["warp_n"].astype(int))
    winners = _fastest(passed).set_index("search").loc[passed["search"]].set_axis(passed.index)
    slowdown = passed["us"] / winners["us"]
    # Another pipeline forces values on many axes, which would all be blamed for it.
    same_pipeline = passed["pipeline"] == winners["pipeline"]
    costs: Grouped = defaultdict(list)
    for axis in _FREE_AXES:
        others = (passed[axis] != winners[axis]) & (same_pipeline | (axis == "pipeline"))
        by_value = slowdown[others].groupby([passed["search"][others], passed[axis][others]], observed=True).min()
        medians = by_value.groupby(level="search").median()
        for search, cost in zip(medians.index.tolist(), medians.round(4).tolist(), strict=True):
            costs[search].append((axis, cost))
    return costs
