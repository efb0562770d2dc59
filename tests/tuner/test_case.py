"""The code that decides whether a config's answer is right, given kernels that are wrong in different ways."""

from functools import partial
from types import SimpleNamespace

import pytest
import torch
from helpers import H100

from blocktune import Config
from blocktune.configs.records import Status
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.tuner.workers import case as case_module
from blocktune.tuner.workers import jobs, timing
from blocktune.tuner.workers.case import BenchmarkCase

PROBLEM = Problem.create(32, 256, 256)
RIGHT, FAULTY = Config(stages=2), Config(stages=3)


class LoopTimer:
    """Stands in for a CUDA graph on the CPU."""

    def __init__(self, run, inputs, *_):
        self.replay = lambda: [run(one) for one in inputs]

    def start(self):
        self.replay()
        return lambda: 1.0


def right(out, answer, launches):
    out.copy_(answer)


def skips_a_tile(out, answer, launches):
    out[:, :, :128] = answer[:, :, :128]
    out[:, :16] = answer[:, :16]


def one_wrong_element(out, answer, launches):
    out.copy_(answer)
    out[0, 31, 255] += answer.abs().max() / 8


def writes_only_once(out, answer, launches):
    """As a split-K kernel would that does not reset its counters."""
    out.copy_(torch.where(launches == 0, answer, out))
    launches += 1


def wrong_only_at_first(out, answer, launches):
    out.copy_(answer * (launches > 0))
    launches += 1


@pytest.mark.parametrize(
    ("kernel", "detail"),
    [
        (skips_a_tile, "2048 of 8192 elements are wrong; at [16, 128] it is nan"),
        (one_wrong_element, "1 of 8192 elements are wrong; at [31, 255]"),
        (writes_only_once, "8192 of 8192 elements are wrong"),
        (wrong_only_at_first, "elements are wrong"),
    ],
)
def test_a_wrong_kernel_gets_no_time_though_a_right_one_has_filled_its_output(kernel, detail, device, monkeypatch):
    if device == "cpu":
        monkeypatch.setattr(timing, "GraphTimer", LoopTimer)
        monkeypatch.setattr(timing, "_flush_buffer", torch.zeros)
    monkeypatch.setattr(case_module.CachedLaunch, "from_launches", lambda *_: None)
    case = BenchmarkCase(PROBLEM, H100, device)
    answer = GEMM.reference(case.input_sets(RIGHT)[0])["out"].result.bfloat16()
    launches = torch.zeros((), device=device)

    def calls(inputs, config, gpu):
        return [SimpleNamespace(run=partial(kernel if config == FAULTY else right, inputs["out"], answer, launches))]

    monkeypatch.setattr(GEMM, "calls", calls)
    passed, failed = case.evaluate([RIGHT, FAULTY], rounds=2)
    assert passed.ok
    assert passed.us > 0
    assert (failed.status, failed.us) == (Status.WRONG_ANSWER, None)
    assert detail in failed.detail


@pytest.mark.parametrize(("shape", "sustained"), [((4096, 4096, 7168), True), ((16, 4096, 7168), False)])
def test_only_the_finalists_of_a_large_problem_are_timed_at_the_power_limit(shape, sustained, monkeypatch):
    case = SimpleNamespace(evaluate=lambda *_, sustained=False: [sustained])
    monkeypatch.setattr(jobs, "case_for", lambda problem: case)
    assert jobs.rebenchmark(Problem.create(*shape), [RIGHT]) == [sustained]
    assert jobs.evaluate(Problem.create(*shape), RIGHT) is False
