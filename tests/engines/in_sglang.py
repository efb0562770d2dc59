"""Runs a checkpoint in SGLang on the CPU, in a process of its own, and saves what comes out in its folder.

python in_sglang.py FOLDER RANK OPTIONS    one rank of SGLang's own model runner, and its layers if there are inputs
"""

import inspect
import json
import os
import sys
from importlib.metadata import version
from pathlib import Path
from unittest.mock import MagicMock, patch

import torch

OPTIONS = {
    "device": "cpu", "skip_tokenizer_init": True, "dtype": "bfloat16", "attention_backend": "torch_native",
    "chunked_prefill_size": 6, "max_prefill_tokens": 6, "page_size": 1, "disable_custom_all_reduce": True,
}  # fmt: skip


class Loaded(Exception):
    """Carries the runner out of SGLang's start, whose next steps need its C++ operators."""


def loaded_model(folder, rank, options):
    from sglang.benchmark.one_batch import latency_test
    from sglang.srt.model_executor.model_runner import ModelRunner
    from sglang.srt.server_args import ServerArgs

    def stop(runner):
        raise Loaded(runner)

    # Without this, SGLang wants a NUMA node for each rank.
    os.environ["SGLANG_CPU_OMP_THREADS_BIND"] = "|".join("0" * options.get("tp_size", 1))
    arguments = ServerArgs(model_path=folder, **OPTIONS | options)
    getattr(arguments, "resolve_once", lambda: None)()
    with (
        patch.object(ModelRunner, "alloc_memory_pool", stop),
        patch("sglang.srt.layers.rotary_embedding.base._is_cpu", True),
        patch("sglang.srt.layers.rotary_embedding.factory.get_rope_cpu", MagicMock()),
    ):
        try:
            latency_test(arguments, MagicMock(nccl_port=0), None, 0, rank)
        except Loaded as loaded:
            return loaded.args[0].model


@torch.no_grad()
def layers(folder, rank, options):
    from sglang.srt.layers.moe.topk import StandardTopKOutput
    from sglang.srt.layers.quantization.fp8_utils import w8a8_block_fp8_matmul_triton

    block = loaded_model(folder, int(rank), json.loads(options)).model.layers[-1]
    if not Path(folder, "routing.pt").exists():
        return
    x, (weights, ids) = (torch.load(Path(folder, name)) for name in ("inputs.pt", "routing.pt"))
    with patch("sglang.srt.layers.moe.token_dispatcher.standard.get_device", lambda: "cpu"):
        found = {"experts": block.mlp.experts(x.clone(), StandardTopKOutput(weights, ids, None))}
    if qkv := getattr(block.self_attn, "qkv_proj", None):
        output, found["qkv"] = block.self_attn.o_proj, qkv(x)[0]
        found["o"] = output(found["qkv"][:, : output.input_size_per_partition])[0]
        found["compiled"] = torch.compile(qkv, fullgraph=True, dynamic=True, backend="aot_eager")(x)[0]
    if qkv and version("sglang") >= "1":  # Before that, its Triton kernel takes no quantized input.
        # SGLang's own kernel runs this one, and names its file of configs after the GPU.
        with patch.object(inspect.getmodule(w8a8_block_fp8_matmul_triton), "get_device_name", lambda: "CPU"):
            found["quantized"] = qkv((x.to(torch.float8_e4m3fn), torch.ones(len(x), 2)))[0]
    torch.save(found, Path(folder, f"rank-{rank}.pt"))


if __name__ == "__main__":
    os.environ["SGLANG_DISTRIBUTED_INIT_METHOD_OVERRIDE"] = f"file://{sys.argv[1]}/ranks"
    from sglang.srt.plugins import load_plugins

    load_plugins()
    with patch("blocktune.engines.layers.has_fast_kernels", lambda: True):  # The interpreter runs them here.
        layers(*sys.argv[1:])
