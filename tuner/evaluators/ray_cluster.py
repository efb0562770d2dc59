"""A Ray cluster's cards as evaluators. An actor on each compiles and times, and stores nothing."""

import logging
import math
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import ray
from ray.exceptions import RayError

from blocktune.configs.records import MEASURED, Outcome
from blocktune.kernels.errors import BlocktuneError, GpuError, InputError, MachineError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import Versions, current_versions
from blocktune.tuner.evaluators.base import brief
from blocktune.tuner.evaluators.gpu import GpuEvaluator
from blocktune.tuner.evaluators.multi_gpu import Device
from blocktune.tuner.workers.pool import WorkerPool, binary_key, core_count, family

log = logging.getLogger("blocktune")
START_SECONDS = 120.0
RESTARTS = 2


class _Actor:
    """Runs in the actor. Its processes end with it."""

    def start(self, jobs: str) -> tuple[Gpu, Versions]:
        here = ray.get_runtime_context().get_node_id()
        cards = next(node["Resources"]["GPU"] for node in ray.nodes() if node["NodeID"] == here)
        workers = WorkerPool(jobs, cores=math.ceil(core_count() / cards))
        if (gpu := workers.on_gpu("find_gpu")) is None:
            raise GpuError("torch finds no GPU there.")
        self._evaluator = GpuEvaluator(workers, gpu)
        return gpu, current_versions()

    def call(self, method: str, *arguments: Any) -> Any:
        """Our own errors are returned, so that they arrive as they are."""
        try:
            return getattr(self._evaluator, method)(*arguments)
        except BlocktuneError as error:
            return error


class _Connection:
    """Once it has ended, no thread may call Ray, which would start a cluster of its own."""

    def __init__(self) -> None:
        self.actors: list[Any] = []
        self._ended, self._callers, self._changed = False, 0, threading.Condition()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with self._changed:
            if self._ended:
                raise GpuError("The search has ended.")
            self._callers += 1
        try:
            yield
        except RayError as error:
            raise GpuError(brief(error)) from error
        finally:
            with self._changed:
                self._callers -= 1
                self._changed.notify_all()

    def end(self) -> None:
        """Killing the actors ends the calls that wait for them."""
        with self._changed:
            self._ended = True
            while self.actors or self._callers:
                while self.actors:
                    ray.kill(self.actors.pop())
                self._changed.wait(0.05)


class _RemoteEvaluator:
    source = MEASURED
    gpu: Gpu

    def __init__(self, connection: _Connection, jobs: str) -> None:
        """Returns at once."""
        self._connection = connection
        self._requested: dict[object, dict[object, Config]] = {}
        with connection.in_use():
            station: Any = ray.remote(num_gpus=1, num_cpus=0)(_Actor)
            self._actor = station.remote()
            connection.actors.append(self._actor)
            self._starting = self._actor.start.remote(jobs)

    def ready(self) -> bool:
        try:
            with self._connection.in_use():
                self.gpu, theirs = ray.get(self._starting, timeout=START_SECONDS)
            if theirs != (ours := current_versions()):
                raise GpuError(f"it has Triton and kernel {' and '.join(theirs)}, expected {' and '.join(ours)}.")
        except GpuError as error:
            self.stop()
            log.warning("A worker of the cluster is left out: %s", error)
            return False
        return True

    def stop(self) -> None:
        with self._connection.in_use():
            ray.kill(self._actor)

    def compiled(self, problem: Problem) -> Collection[Config]:
        return self._requested.get(family(problem), {}).values()

    def expect(self, problem: Problem, config: Config) -> None:
        requested, key = self._requested.setdefault(family(problem), {}), binary_key(problem, config)
        if key not in requested:
            requested[key] = config
            with self._connection.in_use():
                self._actor.call.remote("expect", problem, config)

    def evaluate(self, problem: Problem, config: Config, cutoff_us: float = math.inf) -> Outcome:
        return self._call("evaluate", problem, config, cutoff_us)

    def race(self, problem: Problem, configs: Sequence[Config]) -> list[Outcome]:
        return self._call("race", problem, configs)

    def _call(self, method: str, *arguments: Any) -> Any:
        with self._connection.in_use():
            answer = ray.get(self._actor.call.remote(method, *arguments))
        if isinstance(answer, BlocktuneError):
            raise answer
        return answer


class _Reserve:
    """Replaces lost workers. Ray picks the card, so a new worker on another model is kept for that model's loss."""

    def __init__(self, hire: Callable[[], _RemoteEvaluator]) -> None:
        self._hire, self._lock = hire, threading.Lock()
        self._spares: dict[Gpu, list[_RemoteEvaluator]] = defaultdict(list)

    def successors(self, evaluator: _RemoteEvaluator) -> Iterator[_RemoteEvaluator]:
        for _ in range(RESTARTS):
            evaluator.stop()
            with self._lock:
                while not self._spares[evaluator.gpu]:
                    if not (new := self._hire()).ready():
                        return
                    self._spares[new.gpu].append(new)
                evaluator = self._spares[evaluator.gpu].pop()
            yield evaluator


@contextmanager
def cluster_devices(address: str, jobs: str) -> Iterator[list[Device]]:
    """Every GPU that is free. A program that has joined a cluster already keeps that connection."""
    with ExitStack() as ending:
        if not ray.is_initialized():
            _join(address)
            ending.callback(ray.shutdown)
        connection = _Connection()
        ending.callback(connection.end)

        hired = [_RemoteEvaluator(connection, jobs) for _ in range(int(ray.available_resources().get("GPU", 0)))]
        evaluators = [evaluator for evaluator in hired if evaluator.ready()]
        if not evaluators:
            raise GpuError(f"The Ray cluster at {address} has no free GPU with a working blocktune.")
        reserve = _Reserve(partial(_RemoteEvaluator, connection, jobs))
        yield [
            Device(f"worker {number}", evaluator, reserve.successors(evaluator))
            for number, evaluator in enumerate(evaluators)
        ]


def _join(address: str) -> None:
    # Given either, Ray would start a cluster of its own.
    if not isinstance(address, str) or address.strip() in ("", "local"):
        raise InputError(f"ray is {address!r}, expected auto, or the HOST:PORT of a cluster's head.")
    try:
        ray.init(address.strip(), logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise MachineError(f"Cannot join the Ray cluster at {address}: {' '.join(str(error).split())}") from error
