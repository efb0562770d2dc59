"""What a search tells whoever shows its progress. With several cards, the calls come from their threads."""

import math
from typing import Protocol

from blocktune.kernels.problem import Problem
from blocktune.tuner.study import ProblemStudy


class Progress(Protocol):
    def tried(self, problem: Problem, done: int, planned: int, best: float | None) -> None:
        """The problem's finished trials, the most that it will have, and its best time so far."""

    def finished(self) -> None:
        """One more problem has its winner."""


def report_on(study: ProblemStudy, progress: Progress | None) -> None:
    if progress:
        best = study.best_us if study.best_us < math.inf else None
        progress.tried(study.problem, len(study.outcomes), study.planned, best)
