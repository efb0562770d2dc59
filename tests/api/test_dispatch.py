"""What `gemm` does between the lookup and the launch on a GPU, with that GPU stood in for."""

import contextlib
import subprocess
from dataclasses import replace

import pytest
import torch
from helpers import H100, gemm_table, record

import blocktune
from blocktune import Config
from blocktune._gemm import dispatch
from blocktune.configs.table_file import publish
from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.operation import Versions

PROBLEM = Problem.create(16, 512, 1024, prepared=True, out_dtype="fp16")


@pytest.fixture
def launched(monkeypatch):
    """Gives the configs that a call launches. Its tensors have no data, so waiting for a value would fail."""
    configs = []
    monkeypatch.setattr(dispatch, "_reported", set())
    monkeypatch.setattr(dispatch, "gpu_at", lambda index: H100)
    monkeypatch.setattr(dispatch, "launch", lambda operands, config, gpu: configs.append(config))
    monkeypatch.setattr(torch.cuda, "device", contextlib.nullcontext)

    def call(problem):
        configs.clear()
        dispatch.multiply(Operands.placeholder(problem), WeightLayout())
        return configs

    return call


def test_a_miss_launches_once_and_tunes_nothing(launched, home, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert launched(PROBLEM) == [blocktune.lookup(gpu="h100", **PROBLEM.as_dict()).config]
    assert not home.exists()


def test_a_miss_is_logged_once_for_each_weight_with_its_config_and_the_remedy(launched, caplog):
    [config] = launched(PROBLEM)
    launched(replace(PROBLEM, m=17))
    [warning] = caplog.messages
    assert str(config) in warning
    assert warning.endswith("blocktune search --shape 16,512,1024 --dtype fp8 --out-dtype fp16 --prepared")
    launched(replace(PROBLEM, n=256))
    assert len(caplog.messages) == 2


@pytest.mark.parametrize(("versions", "warnings"), [(None, 0), (Versions("3.0.0", "abc"), 1)])
def test_a_measured_config_is_used_and_logged_only_if_stale(launched, caplog, versions, warnings):
    publish(record(PROBLEM, Config(stages=2), versions=versions))
    assert launched(PROBLEM) == [Config(stages=2)]
    assert ["Triton 3.0.0" in message for message in caplog.messages] == [True] * warnings


def test_a_damaged_table_is_named_once_and_the_next_source_is_launched(launched, caplog):
    publish(record(PROBLEM, Config(stages=2), gpu=replace(H100, name="H100 elsewhere")))
    path = gemm_table(H100, "fp8")
    path.parent.mkdir()
    path.write_text("entries: [")
    assert launched(PROBLEM) == [Config(stages=2)]
    assert len(launched(replace(PROBLEM, m=4096))) == 1
    assert sum(str(path) in message for message in caplog.messages) == 1
