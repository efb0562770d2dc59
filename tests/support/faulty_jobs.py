"""Stands in for the jobs inside real worker processes: times come from a formula, and the configs that
FAULTS names in the environment really crash, hang or fail."""

import ctypes
import json
import os
import time
from pathlib import Path

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.gpus import GPUS

poisoned, device = False, None


def stages_of(config):
    return config.as_dict().get("stages") or config.num_stages


def fault_of(config):
    return json.loads(os.environ.get("FAULTS", "{}")).get(str(stages_of(config)))


def true_us(config):
    return 100.0 - stages_of(config)


def warm_up():
    pass


def gpus():
    return os.environ.get("GPUS", "h100").split()


def find_gpu():
    """In a cluster, Ray shows each worker its own GPU."""
    return GPUS[gpus()[int(os.environ["CUDA_VISIBLE_DEVICES"]) if "GPUS" in os.environ else 0]]


def count_gpus():
    return len(gpus())


def use_gpu(number):
    global device
    device = number
    return GPUS[gpus()[number]]


def open_problem(problem):
    if log := os.environ.get("OPEN_LOG"):
        with Path(log).open("a") as stream:
            print(os.getpid(), device, problem.m, file=stream)
    if str(device) in os.environ.get("BROKEN_GPUS", "").split():
        raise RuntimeError("CUDA error: unspecified launch failure")


def build(problem, config, gpu, find_spills):
    if fault_of(config) == "compiler error":
        raise ValueError("PassManager::run failed")
    if fault_of(config) == "full disk":
        Path("/dev/full").write_text("binary")
    if fault_of(config) == "compiler abort":
        ctypes.string_at(0)
    return Outcome(Status.INVALID if fault_of(config) == "misfit" else Status.OK)


def evaluate(problem, config, cutoff_us=None):
    global poisoned
    fault = fault_of(config)
    if log := os.environ.get("TRIAL_LOG"):
        with Path(log).open("a") as stream:
            print(os.getpid(), stages_of(config), file=stream)
    if fault == "segfault":
        ctypes.string_at(0)
    if fault == "hang":
        time.sleep(600)
    poisoned |= fault == "sticky"
    if poisoned:
        raise RuntimeError("CUDA error: an illegal memory access was encountered")
    if fault == "wrong":
        return Outcome(Status.WRONG_ANSWER, detail="1 of 4 elements are wrong")
    return Outcome(Status.OK, 1.0 if fault in ("lucky", "flaky") else true_us(config))


def rebenchmark(problem, configs):
    def lap(config):
        if fault_of(config) == "flaky":
            return Outcome(Status.WRONG_ANSWER, detail="1 of 4 elements are wrong")
        outcome = evaluate(problem, config)
        return Outcome(Status.OK, true_us(config)) if outcome.ok else outcome

    return [lap(config) for config in configs]
