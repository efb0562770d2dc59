"""A decoding step and a prefill in vLLM, with its own kernels and with the plug-in. It needs a GPU and vLLM.

Each model has random weights, and only some of its layers. Each engine starts in a new process, with empty compile
caches. A step's time is the difference between writing 96 and 32 tokens, divided by 64, and each time is the least of
three. With the plug-in, vLLM's monitor raises an error for any kernel that compiles in a request.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import torch

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from engine_runs import ENVIRONMENT
from stored_models import FP8

SHARED = {"head_dim": 128, "vocab_size": 151936, "max_position_embeddings": 40960, "rope_theta": 1e6}
MODELS = {
    "Qwen3-30B-A3B-FP8": {
        "model_type": "qwen3_moe", "architectures": ["Qwen3MoeForCausalLM"], "num_hidden_layers": 12,
        "hidden_size": 2048, "moe_intermediate_size": 768, "num_experts": 128, "num_experts_per_tok": 8,
        "num_attention_heads": 32, "num_key_value_heads": 4, "norm_topk_prob": True,
    },
    "Qwen3-32B-FP8": {
        "model_type": "qwen3", "architectures": ["Qwen3ForCausalLM"], "num_hidden_layers": 8, "hidden_size": 5120,
        "intermediate_size": 25600, "num_attention_heads": 64, "num_key_value_heads": 8,
    },
}  # fmt: skip
BATCHES, PREFILL = (1, 16, 128), 4096
OPTIONS = {
    "load_format": "dummy", "skip_tokenizer_init": True, "max_model_len": 4608, "max_num_seqs": max(BATCHES),
    "max_num_batched_tokens": PREFILL, "enable_prefix_caching": False, "gpu_memory_utilization": 0.8,
    "compilation_config": {"cudagraph_capture_sizes": list(BATCHES)},
}  # fmt: skip


def write_config(name, folder):
    gates = [f"model.layers.{number}.mlp.gate" for number in range(MODELS[name]["num_hidden_layers"])]
    stored = {"torch_dtype": "bfloat16", "quantization_config": FP8 | {"modules_to_not_convert": ["lm_head", *gates]}}
    Path(folder, "config.json").write_text(json.dumps(SHARED | MODELS[name] | stored))


def timed(llm, batch, prompt, tokens):
    """Returns the seconds, and each request's last token."""
    from vllm import SamplingParams

    prompts = [{"prompt_token_ids": each} for each in torch.randint(1000, 100000, (batch, prompt)).tolist()]
    sampling, times = SamplingParams(max_tokens=tokens, ignore_eos=True, detokenize=False, temperature=0), []
    for _ in range(3):
        started = time.perf_counter()
        results = llm.generate(prompts, sampling, use_tqdm=False)
        times.append(time.perf_counter() - started)
    return min(times), [result.outputs[0].token_ids[-1] for result in results]


def experts_chosen(model, tokens):
    """Random weights could send all tokens to a few experts. Their attention adds almost nothing, and is left out."""
    layer = model.model.layers[0]
    x = layer.post_attention_layernorm(
        model.model.embed_tokens(torch.tensor(tokens, device=layer.mlp.gate.weight.device))
    )
    return len(layer.mlp.gate(x)[0].float().softmax(1).topk(model.config.num_experts_per_tok).indices.unique())


@torch.no_grad()
def measure(name, options):
    with tempfile.TemporaryDirectory() as folder:
        caches = ("TRITON_CACHE_DIR", "VLLM_CACHE_ROOT", "TORCHINDUCTOR_CACHE_DIR")
        os.environ |= ENVIRONMENT | {variable: f"{folder}/{variable}" for variable in caches}
        from vllm import LLM

        write_config(name, folder)
        started = time.perf_counter()
        llm = LLM(folder, **OPTIONS | options)
        start, figures = time.perf_counter() - started, {}
        for batch in BATCHES:
            (long, tokens), (short, _) = timed(llm, batch, 32, 96), timed(llm, batch, 32, 32)
            figures[f"a step at batch {batch}"] = (long - short) / 64 * 1000
            if "num_experts" in MODELS[name]:
                [count] = llm.apply_model(lambda model, tokens=tokens: experts_chosen(model, tokens))
                print(f"{name}: a batch of {batch} chooses {count} experts in the first layer", flush=True)
        return start, figures | {f"a prefill of {PREFILL}": timed(llm, 1, PREFILL, 1)[0] * 1000}


def in_a_new_process(name, **options):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, name, options).result()


def main(models):
    for name in models:
        our_start, ours = in_a_new_process(name, quantization="blocktune", jit_monitor_mode="error")
        stock_start, stock = in_a_new_process(name)
        for case, ms in stock.items():
            print(f"{name}, {case}: stock {ms:.3f} ms, blocktune {ours[case]:.3f} ms ({ms / ours[case]:.3f}x)")
        mean = statistics.geometric_mean(stock[case] / ours[case] for case in stock)
        print(f"{name}: {mean:.3f}x on average; stock starts in {stock_start:.0f} s, blocktune in {our_start:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    main(**vars(parser.parse_args()))
