"""The benchmark's driver and jobs, on the CPU. Launches and timing are replaced, and everything else is real."""

import pkgutil
import sys
from concurrent.futures import Future
from dataclasses import replace
from functools import cache, partial
from types import SimpleNamespace

import pytest
from helpers import H100

from blocktune import SearchError
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.reference import gemm_reference
from blocktune.spaces.workloads.presets import TASKS
from blocktune.tuner.bench import jobs, libraries, run, tasks, triton_baselines
from blocktune.tuner.workers.case import BenchmarkCase


def write_answer(operands, layout=None):
    return operands.out.copy_(gemm_reference(operands).result)


def write_nothing(operands, layout=None):
    pass


class Buffers:
    copies = 2

    def __init__(self, *arguments):
        pass

    def timer(self, function, copies):
        function(copies[-1])
        return SimpleNamespace(microseconds=lambda: 1.0)


class InProcessPool:
    """Finds each job by its "module:function" name, as a worker does."""

    def __init__(self):
        self.gpu_worker = self

    def renew(self):
        pass

    def run(self, job, *arguments, timeout=None):
        return pkgutil.resolve_name(job)(*arguments)

    def submit(self, job, *arguments):
        (future := Future()).set_result(self.run(job, *arguments))
        return future


@pytest.fixture(autouse=True)
def no_gpu(monkeypatch):
    def baseline_call(operands, config, gpu):
        triton_baselines.baseline_call(operands, config, gpu)
        return SimpleNamespace(run=partial(write_answer, operands))

    def cublas(operands):
        raise RuntimeError("no GPU\nand more")

    monkeypatch.setattr("blocktune.tuner.workers.case.RotatingBuffers", Buffers)
    monkeypatch.setattr(jobs, "RotatingBuffers", Buffers)
    monkeypatch.setattr(jobs, "BenchmarkCase", partial(BenchmarkCase, device="cpu"))
    monkeypatch.setattr(jobs, "case_for", cache(lambda problem: BenchmarkCase(problem, H100, "cpu")))
    monkeypatch.setattr(jobs, "baseline_call", baseline_call)
    monkeypatch.setattr(jobs, "use_side_stream", lambda: None)
    monkeypatch.setattr(jobs, "task_data", lambda task, shape, device, seed: tasks.task_data(task, shape, "cpu", seed))
    monkeypatch.setattr(jobs, "time_interleaved", lambda timers, *_, **__: {key: 2.0 + key[1] for key in timers})
    monkeypatch.setattr(triton_baselines, "compile_call", lambda call, gpu: call)
    monkeypatch.setattr(triton_baselines, "why_too_large", lambda kernel, gpu: None)
    monkeypatch.setattr(libraries, "find_spec", lambda name: None)
    monkeypatch.setattr(libraries, "cublas", cublas)
    monkeypatch.setattr(libraries, "unscaled_cublas", lambda operands: operands.out.zero_)


def compare(problem, function):
    [comparison] = run.bench_gemm([problem], "functions:" + function.__name__, InProcessPool(), H100)
    return comparison


@pytest.fixture(autouse=True)
def functions(monkeypatch):
    """A module with the functions under test, which the jobs find by name."""
    module = SimpleNamespace(write_answer=write_answer, write_nothing=write_nothing)
    monkeypatch.setitem(sys.modules, "functions", module)
    return module


def test_fp8_is_compared_with_each_baselines_fastest_variant_and_a_refusal_is_reported():
    comparison = compare(Problem.create(16, 128, 256), write_answer)
    assert comparison.us == {"blocktune": 2.0, "vllm_design": 2.0, "unscaled_cublas": 2.0}
    assert comparison.left_out == {"cublas": "refused: no GPU"}


@pytest.mark.parametrize(("m", "expected"), [(2999, {}), (3000, {"blocktune", "unscaled_cublas"})])
def test_a_large_m_is_also_timed_with_no_rests_and_no_slow_baseline(m, expected, monkeypatch):
    monkeypatch.setattr(jobs, "time_sustained", lambda timers, rounds: {key: 3.0 + key[1] for key in timers})
    monkeypatch.setattr(jobs, "COOLING_SECONDS", 0)
    comparison = compare(Problem.create(m, 128, 128), write_answer)
    assert (comparison.us["blocktune"], comparison.sustained_us) == (2.0, dict.fromkeys(expected, 3.0))


@pytest.mark.parametrize("dtype", ["bf16xnvfp4", "mxfp4"])
def test_fp4_is_compared_with_dot_scaled_and_a_dense_product(dtype):
    comparison = compare(Problem.create(16, 128, 256, dtype), write_answer)
    assert (set(comparison.us), comparison.left_out) == ({"blocktune", "dot_scaled", "dense_cublas"}, {})


def test_a_wrong_answer_is_not_timed():
    with pytest.raises(SearchError, match="gemm is wrong on 16,128,256 fp8"):
        compare(Problem.create(16, 128, 256), write_nothing)


@pytest.mark.parametrize("task", TASKS)
def test_a_task_is_checked_on_all_shapes_and_timed_on_its_timed_ones(task, functions, monkeypatch):
    small = replace(TASKS[task], test_shapes=((32, 128, 256),), timed_shapes=((16, 128, 256),))
    monkeypatch.setitem(TASKS, task, small)
    functions.submission = partial(tasks.task_answer, task)
    checked, timed = run.bench_task(task, "functions:submission", InProcessPool(), H100)
    assert (checked.us, checked.outside, timed.outside) == ({}, 0, 0)
    assert set(timed.us) == {"blocktune", "torch_fp32" if task == "fp8_mm" else "dot_scaled"}
