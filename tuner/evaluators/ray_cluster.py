"""Evaluates configs on a Ray cluster. An actor on each GPU compiles and times, and only the driver stores results."""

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

from blocktune.configs.records import Outcome
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import BlocktuneError, GpuError, InputError, MachineError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Operation, Versions
from blocktune.tuner.evaluators.base import Evaluator, truncated
from blocktune.tuner.evaluators.gpu import GpuEvaluator
from blocktune.tuner.evaluators.multi_gpu import Device
from blocktune.tuner.workers.pool import WorkerPool, core_count

log = logging.getLogger("blocktune")
START_SECONDS = 120.0
RESTARTS = 2


class _Actor:
    """Owns one GPU of the cluster and its worker processes, which end with it."""

    def start(self, jobs: str, op: Operation) -> tuple[Gpu, Versions]:
        here = ray.get_runtime_context().get_node_id()
        gpus = next(node["Resources"]["GPU"] for node in ray.nodes() if node["NodeID"] == here)
        workers = WorkerPool(jobs, cores=math.ceil(core_count() / gpus))
        if (gpu := workers.on_gpu("find_gpu")) is None:
            raise GpuError("torch finds no GPU there.")
        self._evaluator = GpuEvaluator(workers, gpu)
        return gpu, op.versions()

    def call(self, method: str, *arguments: Any) -> Any:
        """Calls a method of the evaluator. Our own errors are returned, since Ray would wrap them if raised."""
        try:
            return getattr(self._evaluator, method)(*arguments)
        except BlocktuneError as error:
            return error


class _Connection:
    """Tracks the calls to Ray, and refuses any after the end, when Ray would start a cluster of its own."""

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
            raise GpuError(truncated(error)) from error
        finally:
            with self._changed:
                self._callers -= 1
                self._changed.notify_all()

    def end(self) -> None:
        """Kills the actors, which ends the calls that wait for them, and waits until no call is left."""
        with self._changed:
            self._ended = True
            while self.actors or self._callers:
                while self.actors:
                    ray.kill(self.actors.pop())
                self._changed.wait(0.05)


class _RemoteEvaluator(Evaluator):
    def __init__(self, connection: _Connection, jobs: str, op: Operation) -> None:
        """Starts an actor without waiting for it. `ready` waits."""
        self._connection, self._op = connection, op
        self._requested: dict[object, dict[object, BaseConfig]] = {}
        with connection.in_use():
            actor_class: Any = ray.remote(num_gpus=1, num_cpus=0)(_Actor)
            self._actor = actor_class.remote()
            connection.actors.append(self._actor)
            self._starting = self._actor.start.remote(jobs, op)

    def ready(self) -> bool:
        try:
            with self._connection.in_use():
                self.gpu, theirs = ray.get(self._starting, timeout=START_SECONDS)
            if theirs != (ours := self._op.versions()):
                raise GpuError(f"it has Triton and kernel {' and '.join(theirs)}, expected {' and '.join(ours)}.")
        except GpuError as error:
            self.stop()
            log.warning("A worker of the cluster is left out: %s", error)
            return False
        return True

    def stop(self) -> None:
        with self._connection.in_use():
            ray.kill(self._actor)

    def compiled(self, problem: BaseProblem) -> Collection[BaseConfig]:
        return self._requested.get(problem.op.specialization(problem), {}).values()

    def precompile(self, problem: BaseProblem, config: BaseConfig) -> None:
        requested, key = self._requested.setdefault(problem.op.specialization(problem), {}), config.binary
        if key not in requested:
            requested[key] = config
            with self._connection.in_use():
                self._actor.call.remote("precompile", problem, config)

    def evaluate(self, problem: BaseProblem, config: BaseConfig, cutoff_us: float = math.inf) -> Outcome:
        return self._call("evaluate", problem, config, cutoff_us)

    def rebenchmark(self, problem: BaseProblem, configs: Sequence[BaseConfig]) -> list[Outcome]:
        return self._call("rebenchmark", problem, configs)

    def _call(self, method: str, *arguments: Any) -> Any:
        with self._connection.in_use():
            answer = ray.get(self._actor.call.remote(method, *arguments))
        if isinstance(answer, BlocktuneError):
            raise answer
        return answer


class _Replacements:
    """Replaces lost workers. Ray picks the GPU, so a worker on another GPU model is kept as a spare for that model."""

    def __init__(self, start: Callable[[], _RemoteEvaluator]) -> None:
        self._start, self._lock = start, threading.Lock()
        self._spares: dict[Gpu, list[_RemoteEvaluator]] = defaultdict(list)

    def successors(self, evaluator: _RemoteEvaluator) -> Iterator[_RemoteEvaluator]:
        for _ in range(RESTARTS):
            evaluator.stop()
            with self._lock:
                while not self._spares[evaluator.gpu]:
                    if not (new := self._start()).ready():
                        return
                    self._spares[new.gpu].append(new)
                evaluator = self._spares[evaluator.gpu].pop()
            yield evaluator


@contextmanager
def cluster_devices(address: str, jobs: str, op: Operation) -> Iterator[list[Device]]:
    """Yields a device for each free GPU of the cluster. An existing connection to Ray is reused and left open."""
    with ExitStack() as ending:
        if not ray.is_initialized():
            _join(address)
            ending.callback(ray.shutdown)
        connection = _Connection()
        ending.callback(connection.end)

        started = [_RemoteEvaluator(connection, jobs, op) for _ in range(int(ray.available_resources().get("GPU", 0)))]
        evaluators = [evaluator for evaluator in started if evaluator.ready()]
        if not evaluators:
            raise GpuError(f"The Ray cluster at {address} has no free GPU with a working blocktune.")
        replacements = _Replacements(partial(_RemoteEvaluator, connection, jobs, op))
        yield [
            Device(f"worker {number}", evaluator, replacements.successors(evaluator))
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
