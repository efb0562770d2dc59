"""A Ray cluster's cards as judges. An actor on each compiles and times, and stores nothing."""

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
from blocktune.kernels.config import Config
from blocktune.kernels.errors import BlocktuneError, GpuError, InputError, MachineError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.versions import Versions, current_versions
from blocktune.tuner.compile_pool import binary_key, core_count, family
from blocktune.tuner.crew import Card
from blocktune.tuner.judge import brief
from blocktune.tuner.measuring import MeasuringJudge
from blocktune.tuner.workshop import Workshop

log = logging.getLogger("blocktune")
START_SECONDS = 120.0
RESTARTS = 2


class _Station:
    """Runs in the actor. Its processes end with it."""

    def start(self, jobs: str) -> tuple[Gpu, Versions]:
        here = ray.get_runtime_context().get_node_id()
        cards = next(node["Resources"]["GPU"] for node in ray.nodes() if node["NodeID"] == here)
        workshop = Workshop(jobs, cores=math.ceil(core_count() / cards))
        if (gpu := workshop.on_gpu("find_gpu")) is None:
            raise GpuError("torch finds no GPU there.")
        self._judge = MeasuringJudge(workshop, gpu)
        return gpu, current_versions()

    def call(self, method: str, *arguments: Any) -> Any:
        """Our own errors are returned, so that they arrive as they are."""
        try:
            return getattr(self._judge, method)(*arguments)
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


class _RemoteJudge:
    source = MEASURED
    gpu: Gpu

    def __init__(self, connection: _Connection, jobs: str) -> None:
        """Returns at once."""
        self._connection = connection
        self._requested: dict[object, dict[object, Config]] = {}
        with connection.in_use():
            station: Any = ray.remote(num_gpus=1, num_cpus=0)(_Station)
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

    def try_config(self, problem: Problem, config: Config, hopeless_us: float = math.inf) -> Outcome:
        return self._call("try_config", problem, config, hopeless_us)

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

    def __init__(self, hire: Callable[[], _RemoteJudge]) -> None:
        self._hire, self._lock = hire, threading.Lock()
        self._spares: dict[Gpu, list[_RemoteJudge]] = defaultdict(list)

    def successors(self, judge: _RemoteJudge) -> Iterator[_RemoteJudge]:
        for _ in range(RESTARTS):
            judge.stop()
            with self._lock:
                while not self._spares[judge.gpu]:
                    if not (new := self._hire()).ready():
                        return
                    self._spares[new.gpu].append(new)
                judge = self._spares[judge.gpu].pop()
            yield judge


@contextmanager
def cluster_cards(address: str, jobs: str) -> Iterator[list[Card]]:
    """Every GPU that is free. A program that has joined a cluster already keeps that connection."""
    with ExitStack() as ending:
        if not ray.is_initialized():
            _join(address)
            ending.callback(ray.shutdown)
        connection = _Connection()
        ending.callback(connection.end)

        hired = [_RemoteJudge(connection, jobs) for _ in range(int(ray.available_resources().get("GPU", 0)))]
        judges = [judge for judge in hired if judge.ready()]
        if not judges:
            raise GpuError(f"The Ray cluster at {address} has no free GPU with a working blocktune.")
        reserve = _Reserve(partial(_RemoteJudge, connection, jobs))
        yield [Card(f"worker {number}", judge, reserve.successors(judge)) for number, judge in enumerate(judges)]


def _join(address: str) -> None:
    # Given either, Ray would start a cluster of its own.
    if not isinstance(address, str) or address.strip() in ("", "local"):
        raise InputError(f"ray is {address!r}, expected auto, or the HOST:PORT of a cluster's head.")
    try:
        ray.init(address.strip(), logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise MachineError(f"Cannot join the Ray cluster at {address}: {' '.join(str(error).split())}") from error
