"""What a search needs from whatever tries its configs."""

import math
from collections.abc import Collection, Sequence
from concurrent.futures import Future

from blocktune.configs.records import MEASURED, Outcome, Status
from blocktune.configs.redact import without_paths
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.subprocesses import WorkerHung

MAX_DETAIL = 400

# A problem's search makes way for others, at least until these compiles have ended.
Pause = Collection[Future[Outcome]]


class Evaluator:
    gpu: Gpu
    source = MEASURED
    is_asynchronous = False  # Whether it works on queued trials while the search does other things.

    def evaluate(self, problem: BaseProblem, config: BaseConfig, cutoff_us: float = math.inf) -> Outcome:
        """Checks and times a config. Whatever goes wrong is its outcome. Over `cutoff_us`, one timing is enough."""
        raise NotImplementedError

    def rebenchmark(self, problem: BaseProblem, configs: Sequence[BaseConfig]) -> list[Outcome]:
        """Tries configs that have passed once, under the same conditions for all."""
        return [self.evaluate(problem, config) for config in configs]

    def compiled(self, problem: BaseProblem) -> Collection[BaseConfig]:
        """Returns a config for each binary that is compiled or has been asked for."""
        return ()

    def precompile(self, problem: BaseProblem, config: BaseConfig) -> None:
        """Starts compiling, and returns at once."""

    def pending_compiles(self, problem: BaseProblem, configs: Sequence[BaseConfig]) -> Pause:
        return ()

    def queue_trial(self, problem: BaseProblem, config: BaseConfig, cutoff_us: float) -> None:
        """Announces a call of `evaluate`."""

    def queue_rebenchmark(self, problem: BaseProblem, configs: Sequence[BaseConfig]) -> None:
        """Announces a call of `rebenchmark`."""


def failure(error: Exception, status: Status) -> Outcome:
    return Outcome(Status.TIMEOUT if isinstance(error, WorkerHung) else status, detail=truncated(error))


def truncated(error: Exception) -> str:
    """Keeps both ends of a long message, since Triton puts the cause after the source that it quotes."""
    text = without_paths(" ".join(str(error).split()))
    if len(text) > MAX_DETAIL:
        text = f"{text[: MAX_DETAIL // 2]} ... {text[-MAX_DETAIL // 2 :]}"
    return text
