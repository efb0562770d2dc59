"""Summarizes the trials of each search. A search is one problem, GPU, source and pair of versions."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from blocktune.configs.records import Outcome, Record
from blocktune.kernels.cost_model import Group, axis_columns
from blocktune.results.store.trials import latest_trials

MAX_DOTS = 2000  # With more, a browser pauses while it draws.


@dataclass
class Search:
    trials: int = 0
    fastest: Record | None = None
    failures: list[Outcome] = field(default_factory=list)
    dots: list[tuple[int, float]] = field(default_factory=list)  # a trial's number and time
    improvements: list[tuple[int, float]] = field(default_factory=list)  # the trials faster than all before them
    tile_axes: Sequence[str] = ()
    tiles: list[tuple[Any, Any, float, int]] = field(default_factory=list)  # two values, the best time, the trials
    axis_costs: list[tuple[str, float]] = field(default_factory=list)


def summarize(trials: Sequence[Record]) -> Search:
    """Summarizes one search's trials, given in order. A config counts once, with its last outcome."""
    trials = latest_trials(trials)
    passed = [trial for trial in trials if trial.outcome.ok]
    fastest = min(passed, key=lambda trial: trial.outcome.cost, default=None)
    search = Search(len(trials), fastest, [trial.outcome for trial in trials if not trial.outcome.ok])
    timed = [(number, trial) for number, trial in enumerate(trials, 1) if trial.outcome.ok and trial.outcome.us]
    if not timed:
        return search
    dots = [(number, trial.outcome.cost) for number, trial in timed]
    search.dots = dots[:: math.ceil(len(dots) / MAX_DOTS)]
    for dot in dots:
        if not search.improvements or dot[1] < search.improvements[-1][1]:
            search.improvements.append(dot)
    op, times = trials[0].problem.op, [us for _, us in dots]
    features = op.features(axis_columns([trial.config for _, trial in timed]))
    columns = {axis: column.tolist() for axis, column in features.items()}
    varying = sorted(columns, key=lambda axis: len(set(columns[axis])) == 1)
    search.tile_axes = [axis for axis in op.tiling_axes or varying if axis not in op.family_axes][:2]
    if len(search.tile_axes) == 2:
        tiles = _times_by(zip(*(columns[axis] for axis in search.tile_axes), strict=True), times)
        search.tiles = [(rows, across, min(found), len(found)) for (rows, across), found in tiles.items()]
    search.axis_costs = list(_axis_costs(columns, times, op.family_axes))
    return search


def _times_by(values: Iterable[Any], times: Iterable[float]) -> dict[Any, list[float]]:
    grouped = defaultdict(list)
    for value, us in zip(values, times, strict=True):
        grouped[value].append(us)
    return grouped


def _axis_costs(columns: dict[str, list[Any]], times: list[float], family: Group) -> Iterator[tuple[str, float]]:
    """Yields each axis's slowdown: the median, over its other values, of their best time over the overall best."""
    everything, best = range(len(times)), times.index(min(times))
    # Another family of kernels forces values on many axes, which would all be blamed for it.
    alike = [at for at in everything if all(columns[axis][at] == columns[axis][best] for axis in family)]
    for axis, column in columns.items():
        others = [at for at in (everything if axis in family else alike) if column[at] != column[best]]
        if by_value := _times_by((column[at] for at in others), (times[at] for at in others)):
            yield axis, round(statistics.median(map(min, by_value.values())) / times[best], 4)
