"""Finds out what a user's kernel must leave in its tensors, by running a sample of its configs.

The majority decides the values of each tensor that no reference gives, and which tensors are only read. Then a few of
the majority show which elements are overwritten, so that the trials can make those wrong first.
"""

import logging
import random
from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import GpuError, SearchError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.subprocesses import Worker, WorkerLost
from blocktune.kernels.user.arguments import View
from blocktune.kernels.user.op import KernelOperation
from blocktune.tuner.autotune import jobs
from blocktune.tuner.evaluators.base import failure, truncated
from blocktune.tuner.evaluators.gpu import OPEN_SECONDS
from blocktune.tuner.workers.pool import WorkerPool

log = logging.getLogger("blocktune")

# All of a short list vote. Of a longer one, this many if they agree, and otherwise until one side leads by the margin.
SHORT_LIST, QUORUM, MARGIN = 32, 12, 24
MAX_FAILURES = 32  # of configs that have compiled, before any has passed
PROBES = 6


class Vote:
    def __init__(
        self, op: KernelOperation, problem: BaseProblem, views: Sequence[View], gpu: Gpu, device: int | None,
        workers: WorkerPool, worker: Worker, seconds: float,
    ) -> None:  # fmt: skip
        """`worker` runs the configs: on the GPU numbered `device`, or with none in the interpreter."""
        self._op, self._problem, self._views, self._gpu, self._device = op, problem, views, gpu, device
        self._workers, self._worker, self._seconds = workers, worker, seconds
        self.ballots: dict[BaseConfig, dict[int, jobs.Ballot]] = {}
        self.failures: dict[BaseConfig, Outcome] = {}
        self.compiling: dict[BaseConfig, Future[Outcome]] = {}

    def run(self, configs: Sequence[BaseConfig], declared_read: Collection[int]) -> None:
        """Fills in the operation's expectations. No element of the views in `declared_read` counts as overwritten."""
        for config, built in self._compiled(configs):
            found = self._ballots_of(config) if built.ok else built
            if isinstance(found, Outcome):
                self.failures[config] = found
            else:
                self.ballots[config] = found
            if len(configs) > SHORT_LIST and self._is_decided():
                break
        if self.ballots:
            self._count()
            self._find_overwritten(declared_read)

    def _compiled(self, configs: Sequence[BaseConfig]) -> Iterator[tuple[BaseConfig, Outcome]]:
        """Yields the configs as their compiles end: the first, which every search tries, and random others."""
        waiting = deque([configs[0], *random.Random(0).sample(configs[1:], len(configs) - 1)])
        builds, started = self.compiling, 0
        while waiting or builds:
            wanted = len(configs) if len(configs) <= SHORT_LIST else 2 * QUORUM + self._surplus()
            while waiting and (started < wanted or not builds):
                config, started = waiting.popleft(), started + 1
                builds[config] = self._workers.build(self._problem, config, self._gpu, self._device is None)
            self._start_worker()  # Meanwhile, since that takes as long as a compile.
            wait(builds.values(), return_when=FIRST_COMPLETED)
            config = next(config for config, build in builds.items() if build.done())
            yield config, builds.pop(config).result()

    def _surplus(self) -> int:
        """Returns how many more configs to compile, for those that have failed or disagreed."""
        return len(self.failures) + (0 if self._is_unanimous() else len(self.ballots))

    def _ballots_of(self, config: BaseConfig) -> dict[int, jobs.Ballot] | Outcome:
        found = self._run("ballots", config)
        if isinstance(found, str):
            self._worker.stop()  # A wrong kernel may have written anywhere.
            return Outcome(Status.WRONG_ANSWER, detail=found)
        return found

    def _run(self, job: str, config: BaseConfig, *arguments: Any) -> Any:
        self._start_worker()
        try:
            job = f"{jobs.__name__}:{job}"
            return self._worker.run(job, self._op, config, self._device, *arguments, timeout=self._seconds)
        except (RuntimeError, WorkerLost) as error:
            self._worker.stop()
            return failure(error, Status.CRASH)

    def _start_worker(self) -> None:
        try:
            if not self._worker.is_started:
                self._worker.run(f"{jobs.__name__}:start", self._op, self._device, timeout=OPEN_SECONDS)
        except (RuntimeError, WorkerLost) as error:
            kind = SearchError if self._device is None else GpuError
            raise kind(f"A worker cannot set up {self._problem}: {truncated(error)}") from error

    def _tally(self, number: int) -> tuple[Any, int]:
        """Returns the leading variant of a tensor, and its lead over all the others together."""
        variants = Counter(ballots[number].variant for ballots in self.ballots.values())
        variants[None] = 0  # These agree with no other.
        [(variant, count)] = variants.most_common(1)
        return variant, 2 * count - len(self.ballots)

    def _is_unanimous(self) -> bool:
        return all(self._tally(number)[1] == len(self.ballots) for number in self._op.expected.unchecked)

    def _is_decided(self) -> bool:
        if not self.ballots:
            ran = [each for each in self.failures.values() if each.status not in (Status.COMPILE_ERROR, Status.INVALID)]
            return len(ran) >= MAX_FAILURES
        leads = (self._tally(number)[1] for number in self._op.expected.unchecked)
        return all(abs(lead) >= MARGIN or lead == len(self.ballots) >= QUORUM for lead in leads)

    def _count(self) -> None:
        expected, has_reference = self._op.expected, bool(self._op.expected.results)
        dissent: dict[BaseConfig, str] = {}
        for number in sorted(expected.unchecked):
            (variant, lead), name = self._tally(number), self._views[number].name
            own = {config: ballots[number] for config, ballots in self.ballots.items()}
            if lead <= 0 and has_reference and not all(ballot.is_changed for ballot in own.values()):
                variant, lead = "", 1  # The reference is met without changing it, so it is an input.
            if lead <= 0 and not has_reference:
                config = max(own, key=lambda config: len(own[config].differences))
                raise SearchError(
                    f"The configs of {self._problem} disagree, and no result has a majority. With {config}, "
                    f"{own[config].differences[-1]}. Give a reference or a wider rtol or atol, or, if what {name} "
                    "holds may depend on the config, list it in scratch."
                )
            if lead <= 0:
                log.warning(
                    "%s is not checked in %s: it depends on the config, and the reference omits it.",
                    name,
                    self._problem,
                )
            else:
                expected.unchecked.remove(number)
                if variant or 2 * sum(ballot.is_changed for ballot in own.values()) > len(own):
                    expected.results[number] = variant
                dissent |= {config: name for config, ballot in own.items() if ballot.variant != variant}
        for config, name in dissent.items():
            fault = self._run("ballots", config)  # Now that the right values are known, it can name the wrong ones.
            detail = fault if isinstance(fault, str) else f"in {name}, it differs from most configs"
            self.failures[config] = Outcome(Status.WRONG_ANSWER, detail=detail)

    def _find_overwritten(self, declared_read: Collection[int]) -> None:
        """An output may hold the right values already, as reused memory does, and a skipped element would then pass."""
        expected, right = self._op.expected, [config for config in self.ballots if config not in self.failures]
        floats = [number for number, view in enumerate(self._views) if view.dtype.is_floating_point]
        outputs = dict(expected.results)
        for number in outputs or range(len(self._views)):  # If nothing has changed, any of them may be the output.
            if number in (*declared_read, *expected.scratch, *expected.unchecked):
                continue
            expected.results.setdefault(number, "")
            masks = [self._run("overwritten", config, number) for config in right[:PROBES]]
            if all(isinstance(mask, jobs.Mask) for mask in masks) and _must_overwrite(masks):
                expected.overwritten[number] = max(masks).file
            elif number not in outputs:
                del expected.results[number]
            if number not in floats:  # A wrong integer may have been used as an index.
                self._worker.stop()


def _must_overwrite(masks: Sequence[jobs.Mask]) -> bool:
    """Tells whether all configs must write the largest mask.

    They need not where the caller has zeroed the output and tiles that stay zero are left out, as above a diagonal.
    """
    if not masks or not (largest := max(masks)).share:
        return False
    return not largest.was_zero or (largest.share == 1 and 2 * sum(mask.share == 1 for mask in masks) >= len(masks))
