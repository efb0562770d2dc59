"""After `warmup`, the calls that it was given compile nothing."""

from dataclasses import replace

import pytest
import torch
from expert_cases import random_call, random_layer
from helpers import H100, record, run_cli, sample
from stored_models import float_model

import blocktune
from blocktune import Config
from blocktune.configs.table_file import publish
from blocktune.configs.tables import gpu_named
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.runtime.subprocesses import ForkServer, Worker

SMALL = Config(tile_n=32, tile_k=64, stages=2)


@pytest.fixture
def binaries(tmp_path, monkeypatch):
    """Lists those in a Triton cache of this test's own."""
    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path / "triton"))
    return lambda: sorted((tmp_path / "triton").rglob("*.cubin"))


def test_a_model_then_compiles_nothing_more(binaries, caplog):
    model = torch.nn.Sequential(blocktune.nn.Linear(256, 64, dtype="nvfp4"), blocktune.nn.Linear(64, 32))
    for problem in blocktune.nn.problems(model, [1, 40]):
        publish(record(Problem.create(**problem), SMALL))
    blocktune.reload()
    assert blocktune.warmup(model, m=[1, 40], gpu="h100") == len(binaries()) == 5  # with NVFP4's row scales
    assert caplog.messages == []
    compiled, fork_server = binaries(), ForkServer("blocktune.tuner.workers.jobs:warm_up")
    try:
        launches = Worker(fork_server).run(
            "compile_jobs:compile_forward", model, torch.ones(40, 256), H100, timeout=300
        )
    finally:
        fork_server.close()
    assert (launches, binaries()) == (5, compiled)


def test_a_model_with_no_m_gets_the_binaries_of_every_m_up_to_the_limit(binaries, monkeypatch):
    monkeypatch.setattr("blocktune._warmup.DEFAULT_MAX_M", 4)
    model = blocktune.nn.Linear(256, 64, bias=False, dtype="bf16xmxfp4")
    for m, stages in {1: 2, 2: 2, 3: 3, 4: 2, 5: 4}.items():
        [problem] = blocktune.nn.problems(model, m)
        publish(record(Problem.create(**problem), replace(SMALL, stages=stages, fragments=True)))
    blocktune.reload()
    assert blocktune.warmup(model, gpu="h100") == len(binaries()) == 2
    assert blocktune.warmup(model, m=1, max_m=5, gpu="h100") == 3


def test_shapes_that_share_a_binary_compile_it_once_and_nothing_is_stored(binaries, home):
    assert blocktune.warmup(["1,64,256", (2, 64, 256), (0, 64, 256)], "bf16xmxfp4", gpu="a100") == len(binaries()) == 1
    assert not home.exists()


@pytest.mark.parametrize(("dtype", "tokens", "ep"), [("fp8", 40, 2), ("bf16xnvfp4", 1, 1), ("bf16xmxfp4", 40, 1)])
def test_an_expert_layer_then_compiles_nothing_more(binaries, dtype, tokens, ep):
    count = blocktune.warmup(experts=(4 * ep, 2, 256, 128), dtype=dtype, m=tokens, ep=ep, bias=True, gpu="h100")
    compiled, fork_server = binaries(), ForkServer("blocktune.tuner.workers.jobs:warm_up")
    x, ids, weights = random_call(tokens, 2, 4 * ep, 256)
    experts = random_layer(4, 256, 128, dtype, bias=True).prepared()
    arguments = x, experts, ids.long(), weights, torch.arange(4 * ep) if ep > 1 else None
    try:
        launches = Worker(fork_server).run("warmup_jobs:compile_layer", arguments, H100, timeout=300)
    finally:
        fork_server.close()
    assert launches >= 3
    assert (len(compiled), binaries()) == (count, compiled)


def test_a_models_experts_then_compile_nothing_more(binaries):
    blocktune.nn.convert(block := float_model("gpt_oss").model.layers[0].mlp, "fp8")
    count = blocktune.warmup(block, m=1, gpu="h100")
    compiled, fork_server = binaries(), ForkServer("blocktune.tuner.workers.jobs:warm_up")
    x, ids, weights = random_call(1, 2, 4, 256)
    try:
        arguments = x, block.experts.weights, ids.long(), weights.bfloat16(), None
        assert Worker(fork_server).run("warmup_jobs:compile_layer", arguments, H100, timeout=300) >= 3
    finally:
        fork_server.close()
    assert (len(compiled), binaries()) == (count, compiled)


@pytest.mark.gpu
def test_calls_on_the_gpu_then_compile_nothing_more(binaries):
    # A config that no other test has left in this process.
    config = Config(tile_n=32, tile_k=64, stages=5, split_k=2)
    publish(record(Problem.create(9, 64, 256, "nvfp4"), config, gpu=gpu_named(None)))
    assert blocktune.lookup(9, 64, 256, "nvfp4").config == config
    assert blocktune.warmup("9,64,256", "nvfp4") == 4
    files, case = set(binaries()[0].parents[1].rglob("*")), sample(9, 64, 256, "nvfp4", "cuda")
    assert case.mismatch(case.gemm()) is None
    assert case.mismatch(case.gemm(alpha=torch.tensor(0.5, device="cuda")), alpha=0.5) is None
    assert (len(binaries()), set(binaries()[0].parents[1].rglob("*"))) == (4, files)


def test_the_command_compiles_a_call_with_its_quantizer(binaries):
    done = run_cli("warmup", "--shape", "4,64,256", "--float-input", "--activation", "swiglu", "--gpu", "a100")
    assert (done.returncode, done.stdout.endswith(": 2.\n"), len(binaries())) == (0, True, 2)
