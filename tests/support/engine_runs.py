"""Starts an engine's process, and makes its checkpoints."""

import os
import subprocess
import sys
from pathlib import Path

import torch
from stored_models import FP8, rewrite, tensors_in, write_checkpoint

FOLDER = Path(__file__).parents[1] / "engines"
# One process for each rank, which speaks to nothing outside the machine.
ENVIRONMENT = {
    "VLLM_NO_USAGE_STATS": "1", "DO_NOT_TRACK": "1", "HF_HUB_OFFLINE": "1", "VLLM_HOST_IP": "127.0.0.1",
    "SGLANG_HOST_IP": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo",
    "VLLM_ENABLE_V1_MULTIPROCESSING": "0", "VLLM_USE_FLASHINFER_SAMPLER": "0", "VLLM_DEEP_GEMM_WARMUP": "skip",
    "PYTHONDONTWRITEBYTECODE": "",
}  # fmt: skip
# As in Qwen's own checkpoints.
QWEN_FP8 = FP8 | {"modules_to_not_convert": ["lm_head", "model.layers.0.mlp.gate"]}
# FP8 inputs put one product 0.03 off, and an expert's two 0.05. With bf16 inputs, only roundings remain.
ONE_PRODUCT, SEVERAL, ROUNDINGS = 0.035, 0.06, 0.01


def started(*arguments, device="cpu", **variables):
    path = os.pathsep.join([str(FOLDER / "site"), *filter(None, [os.environ.get("PYTHONPATH")])])
    on_cpu = {"PYTHONPATH": path, "CUDA_VISIBLE_DEVICES": "", "TRITON_INTERPRET": "1", "OMP_NUM_THREADS": "1"}
    environment = os.environ | ENVIRONMENT | (on_cpu if device == "cpu" else {}) | variables
    command, pipe = [sys.executable, *map(str, arguments)], subprocess.PIPE
    return subprocess.Popen(command, env=environment, cwd=FOLDER, stdout=pipe, stderr=subprocess.STDOUT, text=True)


def logs_of(*processes, status=0):
    try:
        logs = [process.communicate(timeout=400)[0] for process in processes]
    finally:
        for process in processes:
            process.kill()
    assert [process.returncode for process in processes] == [status] * len(logs), "\n".join(log[-4000:] for log in logs)
    return logs


def qwen3(folder):
    return write_checkpoint(folder, "qwen3", "fp8", intermediate_size=512, head_dim=128)


def qwen3_moe(folder, **changes):
    """Returns the fp32 model that the checkpoint stands for."""
    sizes = {"moe_intermediate_size": 256, "head_dim": 128, "num_experts": 4, "attention_bias": True}
    model = write_checkpoint(folder, "qwen3_moe", "fp8", **sizes | changes)
    stored = tensors_in(folder)
    for bias in (stored["model.layers.0.self_attn.o_proj.bias"], model.model.layers[0].self_attn.o_proj.bias):
        bias.zero_()  # vLLM's model has none.
    rewrite(folder, stored, quantization_config=QWEN_FP8)
    return model


def deepseek_v3(folder):
    """The engines read these settings, which DeepSeek's own config has and transformers' class lacks."""
    settings = {"moe_layer_freq": 1, "topk_method": "noaux_tc", "scoring_func": "sigmoid"}
    return write_checkpoint(folder, "deepseek_v3", "fp8", routed_scaling_factor=2.5, **settings)


def save_inputs(folder):
    x = torch.randn(5, 256, generator=torch.Generator().manual_seed(0)).bfloat16()
    torch.save(x, folder / "inputs.pt")
    return x.float()
