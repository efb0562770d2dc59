"""What the search needs from whoever tries its configs."""

import math
from collections.abc import Collection, Sequence
from typing import Protocol

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.config import Config
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.processes import WorkerHung

LONGEST_DETAIL = 400


class Judge(Protocol):
    gpu: Gpu
    source: str

    def compiled(self, problem: Problem) -> Collection[Config]:
        """A config for each binary that is compiled or has been asked for."""

    def expect(self, problem: Problem, config: Config) -> None:
        """Starts what can be done ahead, and returns at once."""

    def try_config(self, problem: Problem, config: Config, hopeless_us: float = math.inf) -> Outcome:
        """Whatever goes wrong with the config is its outcome. One timing is enough if it is over `hopeless_us`."""

    def race(self, problem: Problem, configs: Sequence[Config]) -> list[Outcome]:
        """Tries configs that have passed once, under the same conditions for all."""


def queued(judge: Judge, method: str, *arguments: object) -> bool:
    """Calls `queue_trial` or `queue_race`, if the judge has it. It then does that call's work while we do other."""
    queue = getattr(judge, method, None)
    if queue:
        queue(*arguments)
    return queue is not None


def failure(error: Exception, status: Status) -> Outcome:
    return Outcome(Status.TIMEOUT if isinstance(error, WorkerHung) else status, detail=brief(error))


def brief(error: Exception) -> str:
    """Keeps both ends of a long message, since Triton puts the cause after the source that it quotes."""
    text = " ".join(str(error).split())
    if len(text) > LONGEST_DETAIL:
        text = f"{text[: LONGEST_DETAIL // 2]} ... {text[-LONGEST_DETAIL // 2 :]}"
    return text
