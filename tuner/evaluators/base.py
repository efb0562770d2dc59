"""What the search needs from whoever tries its configs."""

import math
from collections.abc import Collection, Sequence
from concurrent.futures import Future
from typing import Protocol, cast

from blocktune.configs.records import Outcome, Status
from blocktune.configs.redact import without_paths
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.subprocesses import WorkerHung

MAX_DETAIL = 400
# A problem's search makes way for others, at least until these builds have ended.
Pause = Collection[Future[Outcome]]


class Evaluator(Protocol):
    gpu: Gpu
    source: str

    def compiled(self, problem: Problem) -> Collection[Config]:
        """A config for each binary that is compiled or has been asked for."""

    def expect(self, problem: Problem, config: Config) -> None:
        """Starts what can be done ahead, and returns at once."""

    def evaluate(self, problem: Problem, config: Config, cutoff_us: float = math.inf) -> Outcome:
        """Whatever goes wrong with the config is its outcome. One timing is enough if it is over `cutoff_us`."""

    def race(self, problem: Problem, configs: Sequence[Config]) -> list[Outcome]:
        """Tries configs that have passed once, under the same conditions for all."""


class QueueingJudge(Evaluator, Protocol):
    """It works ahead on the trials and races that it is told of, while the search does other things."""

    def compiling(self, problem: Problem, configs: Sequence[Config]) -> Pause: ...

    def queue_trial(self, problem: Problem, config: Config, cutoff_us: float) -> None: ...

    def queue_race(self, problem: Problem, configs: Sequence[Config]) -> None: ...


def queueing(evaluator: Evaluator) -> QueueingJudge | None:
    return cast(QueueingJudge, evaluator) if hasattr(evaluator, "queue_trial") else None


def failure(error: Exception, status: Status) -> Outcome:
    return Outcome(Status.TIMEOUT if isinstance(error, WorkerHung) else status, detail=brief(error))


def brief(error: Exception) -> str:
    """Keeps both ends of a long message, since Triton puts the cause after the source that it quotes."""
    text = without_paths(" ".join(str(error).split()))
    if len(text) > MAX_DETAIL:
        text = f"{text[: MAX_DETAIL // 2]} ... {text[-MAX_DETAIL // 2 :]}"
    return text
