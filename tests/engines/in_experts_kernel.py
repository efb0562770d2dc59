"""What test_vllm_experts_kernel.py runs in an engine's process. The arguments are a function and its folder."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import torch

from blocktune.kernels.gpus import DEFAULT_GPU, INTERPRETER
from blocktune.kernels.runtime.aot import compile_call
from blocktune.kernels.runtime.compat import start_interpreter
from blocktune.kernels.vllm_experts.installed import experts_module
from blocktune.kernels.vllm_experts.op import VLLM_EXPERTS
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.kernels.vllm_gemm.config import VllmConfig

QWEN = ExpertsProblem(1, 128, 8, 2048, 768)
SMALL = ExpertsProblem(19, 3, 2, 256, 128)
CASES = [
    (SMALL, VllmConfig(16, 128, 128, 16)),
    (replace(SMALL, m=1, experts=8), VllmConfig(16, 64, 64, 1)),
    (replace(SMALL, m=70, ep=2, gated=False, bias=True), VllmConfig(64, 256, 128, 1)),
]
TOKENS = (1, 2, 4, 5, 8, 9, 16, 17, 64, 65, 4096)


def weight_shapes(problem):
    return [(problem.experts, gemm.n, gemm.k) for gemm in problem.gemms]


def check_products():
    start_interpreter()
    for problem, config in CASES:
        torch.manual_seed(0)
        first = VLLM_EXPERTS.make_inputs(problem, "cpu")
        checker, inputs = VLLM_EXPERTS.checker(first), VLLM_EXPERTS.input_sets(first, 2)[-1]
        checker.reset(inputs)
        for name, call in zip(("gate_up", "down"), VLLM_EXPERTS.calls(inputs, config, INTERPRETER), strict=True):
            assert checker.mismatch(inputs).startswith(f"in {name}")
            call.run()
        assert checker.mismatch(inputs) is None, (problem, checker.mismatch(inputs))


def check_defaults_and_grids(vllm):
    """Only vLLM's sort itself needs a GPU. The sizes of its results decide the grid."""
    from vllm import _custom_ops

    for problem in (replace(QWEN, m=m, ep=ep, experts=128 // ep) for m in TOKENS for ep in (1, 4)):
        default = vllm.try_get_optimal_moe_config(*weight_shapes(problem), 8, "fp8_w8a8", problem.m, [128, 128])
        assert default == VLLM_EXPERTS.untuned_config(problem, DEFAULT_GPU).as_dict() | {"SPLIT_K": 1}, problem
        ids, expert_map = torch.zeros(problem.m, 8).int(), torch.zeros(128).int() if problem.ep > 1 else None
        with patch.object(_custom_ops, "moe_align_block_size"):
            theirs = vllm._prepare_expert_assignment(
                ids, default, problem.m, 8, 128, expert_map, ignore_invalid_experts=True
            )
        ours = VLLM_EXPERTS.make_inputs(problem, "meta")["alignments"][default["BLOCK_SIZE_M"]]
        shapes = [[None if each is None else (each.shape, each.dtype) for each in side] for side in (ours, theirs)]
        assert shapes[0] == shapes[1], problem


def in_vllm(folder):
    check_products()
    vllm, found = experts_module(), {}
    check_defaults_and_grids(vllm)
    for name in (DEFAULT_GPU.name, "NVIDIA H200 NVL"):
        vllm.get_moe_configs.cache_clear()
        vllm.get_device_name_as_file_name.cache_clear()
        with patch.object(type(vllm.current_platform), "get_device_name", return_value=name):
            lookup = vllm.try_get_optimal_moe_config
            found[name] = [lookup(*weight_shapes(QWEN), 8, "fp8_w8a8", m, [128, 128]) for m in (2, 500)]
    (folder / "found.json").write_text(json.dumps(found))


def in_sglang(folder):
    from sglang.srt.layers.moe.moe_runner.triton_utils import fused_moe_triton_config as sglang

    # The lookup reads one of a server's settings, and no server runs here.
    sglang.get_exec = lambda: SimpleNamespace(deterministic=SimpleNamespace(enable_deterministic_inference=False))
    options = {"block_shape": [128, 128], "return_down_config": True}
    with patch.object(sglang, "get_device_name", return_value=DEFAULT_GPU.name):
        found = [sglang.try_get_optimal_moe_config(*weight_shapes(QWEN), 8, "fp8_w8a8", m, **options) for m in (2, 500)]
    (folder / "found.json").write_text(json.dumps([[gate_up, down] for gate_up, (down, _) in found]))


def compile_for_h100(folder):
    """Lists each problem's binaries: from a compile worker's placeholders, and from real tensors."""
    found = []
    for m in (1, 2, 4, 8, 9, 24):
        problem = replace(QWEN, m=m, hidden=256, intermediate=256)
        for device in ("meta", "cpu"):
            calls = VLLM_EXPERTS.calls(VLLM_EXPERTS.make_inputs(problem, device), VllmConfig(16, 128), DEFAULT_GPU)
            kernels = [compile_call(call, DEFAULT_GPU) for call in calls]
            assert all("wgmma" in kernel.asm["ptx"] for kernel in kernels)  # At 16 rows, only if they are swapped.
            found.append([str(VLLM_EXPERTS.specialization(problem)), *(kernel.hash for kernel in kernels)])
    (folder / "found.json").write_text(json.dumps(found))


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
