"""Runs checkpoints in vLLM, in a process of its own, and saves what comes out in their folders.

python in_vllm.py layers RANK RANKS FOLDER...    one rank of vLLM's own loader and layers, on each `inputs.pt`
python in_vllm.py engine FOLDER NAME OPTIONS     the whole engine, on `prompts.json`; this one runs on a GPU too
python in_vllm.py choices FOLDER                 builds the model with each of `choices.json`, and names its methods
"""

import json
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import MagicMock, patch

import torch
from vllm import LLM, EngineArgs, SamplingParams
from vllm.config import KernelConfig, set_current_vllm_config
from vllm.distributed import destroy_model_parallel, init_distributed_environment, initialize_model_parallel
from vllm.forward_context import set_forward_context
from vllm.model_executor.model_loader import get_model
from vllm.model_executor.model_loader.utils import initialize_model

OPTIONS = {
    "quantization": "blocktune", "skip_tokenizer_init": True, "enforce_eager": True, "dtype": "bfloat16",
    "max_model_len": 8, "max_num_seqs": 1, "max_num_batched_tokens": 8, "compilation_config": {"custom_ops": ["none"]},
}  # fmt: skip
compiled = partial(torch.compile, fullgraph=True, dynamic=True, backend="aot_eager")


@contextmanager
def rank_of(folder, rank=0, ranks=1, **options):
    config = EngineArgs(str(folder), tensor_parallel_size=ranks, **OPTIONS | options).create_engine_config()
    with set_current_vllm_config(config), patch("torch.accelerator.empty_cache"):
        init_distributed_environment(ranks, rank, f"file://{folder}/ranks", rank, "gloo")
        initialize_model_parallel(ranks, 1)
        try:
            yield config
        finally:
            destroy_model_parallel()


@torch.no_grad()
def layers(rank, ranks, *folders):
    # On a CPU, vLLM gives DeepSeek's steps thousands of tokens, at which the interpreter would warm up for minutes.
    patch("blocktune.engines.startup.MAX_M", OPTIONS["max_num_batched_tokens"]).start()
    for folder in map(Path, folders):
        with rank_of(
            folder, int(rank), int(ranks), enable_expert_parallel=folder.name.endswith("by experts")
        ) as config:
            block, x = get_model(vllm_config=config).model.layers[-1], torch.load(folder / "inputs.pt")
            with set_forward_context(None, config, num_tokens=len(x)):
                found = {"mlp": block.mlp(x.clone())}
                if hasattr(block.mlp, "gate_up_proj"):
                    found["hidden"] = compiled(block.mlp.gate_up_proj)(x)[0]
                if hasattr(getattr(block, "self_attn", None), "qkv_proj"):
                    qkv, output = block.self_attn.qkv_proj, block.self_attn.o_proj
                    found["qkv"] = qkv(x)[0]
                    found["o"] = output(found["qkv"][:, : output.input_size_per_partition])[0]
                    found["compiled"] = compiled(qkv)(x)[0]
        torch.save(found, folder / f"rank-{rank}.pt")


# The interpreter cannot run the sampler's kernel in 0.26.
@patch("vllm.v1.sample.ops.topk_topp_sampler.HAS_TRITON", torch.cuda.is_available())
def engine(folder, name, options):
    """Saves, for each prompt, its tokens and those that follow, and the log-probability of all but the first."""
    if torch.cuda.is_available():
        usual = {"skip_tokenizer_init": True, "max_model_len": 1024, "max_num_seqs": 16, "max_num_batched_tokens": 1024}
    else:
        warm_up = {"kernel_config": {"enable_jit_warmup": False}} if hasattr(KernelConfig, "enable_jit_warmup") else {}
        usual = OPTIONS | warm_up
    llm = LLM(folder, kv_cache_memory_bytes=16 << 20, gpu_memory_utilization=0.1, **usual | json.loads(options))
    prompts = [{"prompt_token_ids": each} for each in json.loads(Path(folder, "prompts.json").read_text())]
    sampling = SamplingParams(
        max_tokens=16, temperature=0, logprobs=0, prompt_logprobs=0, detokenize=False, ignore_eos=True
    )
    found = []
    for result in llm.generate(prompts, sampling):
        tokens = [*result.prompt_token_ids, *result.outputs[0].token_ids]
        known = [*result.prompt_logprobs[1:], *result.outputs[0].logprobs]
        found.append((tokens, [each[token].logprob for token, each in zip(tokens[1:], known, strict=True)]))
    Path(folder, f"{name}.json").write_text(json.dumps(found))


# vLLM has no FP8 kernel of its own for most CPUs, and these layers never run.
@patch("vllm.model_executor.layers.quantization.fp8.init_fp8_linear_kernel", MagicMock())
@patch("vllm.model_executor.layers.quantization.fp8.select_fp8_moe_backend", lambda **_: (None, MagicMock()))
def choices(folder):
    found = []
    for options in json.loads(Path(folder, "choices.json").read_text()):
        try:
            with rank_of(folder, **options) as config:
                block = initialize_model(config).model.layers[0]
                methods = block.self_attn.o_proj.quant_method, block.mlp.experts.routed_experts.quant_method
                found.append([type(method).__name__ for method in methods])
        except Exception as error:
            found.append(str(error))
    Path(folder, "found.json").write_text(json.dumps(found))


if __name__ == "__main__":
    with patch("blocktune.engines.layers.has_fast_kernels", lambda: True):  # The interpreter runs them here.
        {"layers": layers, "engine": engine, "choices": choices}[sys.argv[1]](*sys.argv[2:])
