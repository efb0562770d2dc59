"""What the tests of searches share: a small space, an evaluator with given times, and waiting for processes."""

import time

import psutil
from helpers import H100

from blocktune import Config
from blocktune.configs.records import MEASURED, Outcome, Status
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.options import SearchOptions

# No stages here are those of the untuned choice, which is tried beside every space.
STAGES = [13, 14, 15, 16, 17, 18, 19, 20]
FIXED = Config(pipeline="tma", tile_m=16, tile_k=64, swap=True, warp_m=1, warp_n=4).as_dict()


class RecordedEvaluator(Evaluator):
    gpu, source = H100, MEASURED

    def __init__(self, time_of):
        self.time_of, self.tried = time_of, []

    def compiled(self, problem):
        return ()

    def precompile(self, problem, config):
        pass

    def evaluate(self, problem, config, cutoff_us=None):
        self.tried.append(config)
        return Outcome(Status.OK, self.time_of(config))

    def rebenchmark(self, problem, configs):
        return [Outcome(Status.OK, self.time_of(config)) for config in configs]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def options(trials=None, **others):
    return SearchOptions(Space.create(), trials, **others)
