"""Keeps the GPU worker busy: jobs that are known ahead are sent ahead, and their answers wait to be taken."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from blocktune.configs.records import Outcome
from blocktune.kernels.errors import GpuError
from blocktune.kernels.problem import Problem
from blocktune.kernels.processes import WorkerLost
from blocktune.tuner.judge import brief
from blocktune.tuner.workshop import Workshop

OPEN_SECONDS = 300.0
# They and their answers must fit the socket's buffers, or each side would wait for the other.
MOST_SENT = 48


@dataclass(frozen=True)
class Job:
    name: str
    problem: Problem
    configs: tuple[object, ...] = ()  # none if it only sets the worker up
    arguments: tuple[object, ...] = field(default=(), compare=False)
    seconds: float = field(default=OPEN_SECONDS, compare=False)
    builds: tuple[Future[Outcome], ...] = field(default=(), compare=False)


class GpuQueue:
    """Strictly in order, so that no finished trial waits for another's compile before it is stored."""

    def __init__(self, workshop: Workshop, gpu_name: str, device: int | None) -> None:
        self._workshop, self._gpu_name, self._device = workshop, gpu_name, device
        self._waiting: deque[Job] = deque()
        self._sent: deque[Job] = deque()
        self._answers: dict[Job, Any] = {}
        self._opened: Problem | None = None

    def add(self, job: Job) -> None:
        self._waiting.append(job)
        self._feed()

    def take(self, job: Job) -> Any:
        """Its answer, the outcome of a build that failed, or the error that ended it. It need not have been added."""
        if job not in self._answers and job not in self._sent:
            if job in self._waiting:
                self._waiting.remove(job)
            self._waiting.appendleft(job)
        self._feed()
        while job not in self._answers:
            if self._sent:
                self._receive()
            else:
                for build in self._waiting[0].builds:
                    build.result()
            self._feed()
        return self._answers.pop(job)

    def drop(self, problem: Problem) -> None:
        """Forgets its answers so far and its jobs that are not yet sent, since nobody will take them."""
        self._waiting = deque(job for job in self._waiting if job.problem != problem)
        self._answers = {job: answer for job, answer in self._answers.items() if job.problem != problem}

    def _feed(self) -> None:
        while self._waiting and len(self._sent) < MOST_SENT:
            job = self._waiting[0]
            if self._opened != job.problem:
                if self._opened is None and self._device is not None:  # The worker may be a new one.
                    self._send(Job("use_gpu", job.problem, arguments=(self._device,)))
                self._send(Job("open_problem", job.problem, arguments=(job.problem,)))
                self._opened = job.problem
            if not all(build.done() for build in job.builds):
                return
            self._waiting.popleft()
            if failed := [build.result() for build in job.builds if not build.result().ok]:
                self._answers[job] = failed[0]
            else:
                self._send(job)

    def _send(self, job: Job) -> None:
        self._workshop.gpu_worker.send(f"{self._workshop.jobs}:{job.name}", *job.arguments)
        self._sent.append(job)

    def _receive(self) -> None:
        job = self._sent.popleft()
        try:
            answer = self._workshop.gpu_worker.receive(job.seconds)
        except (RuntimeError, WorkerLost) as error:
            answer = error
        except BaseException:
            self._replace_worker()
            self.drop(job.problem)
            raise
        if job.configs:
            self._answers[job] = answer
            if not all_passed(answer):
                self._replace_worker()
        elif isinstance(answer, Exception):
            # Setting up is a job of its own, so that a GPU that has stopped working ends the search, and no config
            # is blamed.
            self._replace_worker()
            self.drop(job.problem)
            raise GpuError(f"{self._gpu_name} cannot set up {job.problem}: {brief(answer)}") from answer

    def _replace_worker(self) -> None:
        """A CUDA error is sticky, and a wrong kernel may have written anywhere, so the jobs after it run again."""
        self._workshop.gpu_worker.stop()
        self._waiting.extendleft(job for job in reversed(self._sent) if job.configs)
        self._sent.clear()
        self._opened = None


def all_passed(answer: Outcome | list[Outcome] | Exception) -> bool:
    return all(isinstance(each, Outcome) and each.ok for each in (answer if isinstance(answer, list) else [answer]))
