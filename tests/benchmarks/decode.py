"""A transformers Qwen3-8B with random weights, in bf16 and converted: a step of decoding, and a prefill.

The step is compiled, on a static cache, and captured in one CUDA graph unless that is left to torch. The prefill is
eager, as in `generate`. Each case compiles in a process of its own, and then they alternate on the GPU, which needs
about 75 GiB.
"""

import argparse
import math
import multiprocessing
import statistics
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, wait
from functools import partial

import torch
from transformers import AutoModelForCausalLM, Qwen3Config, StaticCache

import blocktune

SIZES = {
    "num_hidden_layers": 36, "hidden_size": 4096, "intermediate_size": 12288, "num_attention_heads": 32,
    "num_key_value_heads": 8, "head_dim": 128, "vocab_size": 151936,
}  # fmt: skip
DEVICE = "cuda"
PROMPT, STEPS, LONG_PROMPT, ROUNDS = 128, 64, 4096, 3
THEIRS = "transformers-fp8"
_case = {}


def built(dtype):
    """Block by block, so that a converted model never holds all its bf16 weights."""
    config = Qwen3Config(**SIZES)
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval().requires_grad_(False)
    body = model.model
    body.rotary_emb = type(body.rotary_emb)(config).to(DEVICE)
    torch.manual_seed(0)
    for part in (body.embed_tokens, body.norm, model.lm_head, *body.layers):
        for weight in part.to_empty(device=DEVICE).parameters():
            weight.normal_(std=0.02) if weight.dim() > 1 else weight.fill_(1)
        if dtype != "bf16" and part in body.layers:
            blocktune.nn.convert(part, "fp8" if dtype == THEIRS else dtype)
        if dtype == THEIRS:
            swap_in_theirs(part)
    torch.cuda.empty_cache()
    return model


def swap_in_theirs(part):
    from transformers.integrations.finegrained_fp8 import FP8Linear

    for name, ours in list(part.named_modules()):
        if isinstance(ours, blocktune.nn.Linear):
            with torch.device(DEVICE):
                theirs = FP8Linear(ours.in_features, ours.out_features, block_size=(128, 128))
            theirs.load_state_dict(ours.state_dict())
            part.set_submodule(name, theirs)


@torch.no_grad()
def start(dtype, batch, reduce_overhead):
    model = built(dtype)
    cache = StaticCache(model.config, max_cache_len=PROMPT + STEPS)

    def step(tokens):
        return model(tokens, past_key_values=cache, use_cache=True, logits_to_keep=1).logits.argmax(-1)

    prompt = torch.randint(SIZES["vocab_size"], (batch, PROMPT), device=DEVICE)
    tokens, fast = (
        step(prompt),
        torch.compile(step, fullgraph=True, mode="reduce-overhead" if reduce_overhead else None),
    )

    def advance():
        tokens.copy_(fast(tokens))

    for _ in range(3):
        advance()
    _case.update(model=model, cache=cache, prompt=prompt, step=step, tokens=tokens, advance=advance)
    if not reduce_overhead:
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
            advance()
        _case["advance"] = graph.replay
    torch.cuda.empty_cache()


def milliseconds(work):
    torch.get_device_module(DEVICE).synchronize()
    started = time.perf_counter()
    work()
    torch.get_device_module(DEVICE).synchronize()
    return 1000 * (time.perf_counter() - started)


@torch.no_grad()
def decode_ms(read_each=False):
    """Of one step. Reading each token, as `generate` does, keeps the host from working ahead of the GPU."""

    def steps():
        for _ in range(STEPS):
            _case["advance"]()
            if read_each:
                _case["tokens"].tolist()

    _case["cache"].reset()
    _case["tokens"].copy_(_case["step"](_case["prompt"]))
    elapsed = milliseconds(steps)
    assert _case["cache"].get_seq_length() == PROMPT + STEPS
    return elapsed / STEPS


@torch.no_grad()
def prefill_ms():
    tokens = torch.randint(SIZES["vocab_size"], (1, LONG_PROMPT), device=DEVICE)
    return milliseconds(lambda: _case["model"](tokens, use_cache=False, logits_to_keep=1))


def main(dtypes, batches, reduce_overhead):
    spawn = multiprocessing.get_context("spawn")
    workers = {(dtype, batch): ProcessPoolExecutor(1, spawn) for batch in batches for dtype in ["bf16", *dtypes]}
    starts = {case: worker.submit(start, *case, reduce_overhead) for case, worker in workers.items()}
    wait(starts.values())
    for case, job in starts.items():
        if job.exception():
            print(f"{case} does not run:", *traceback.format_exception(job.exception()))
            workers.pop(case).shutdown()
    jobs = [(f"a step at batch {batch}", batch, decode_ms) for batch in batches]
    jobs += [(f"at batch {batch}, reading each token", batch, partial(decode_ms, read_each=True)) for batch in batches]
    for title, batch, job in [*jobs, (f"{LONG_PROMPT} tokens of prefill", batches[0], prefill_ms)]:
        some = {dtype: worker for (dtype, size), worker in workers.items() if size == batch}
        laps = [{dtype: worker.submit(job).result() for dtype, worker in some.items()} for _ in range(1 + ROUNDS)]
        times = {dtype: statistics.median(lap[dtype] for lap in laps[1:]) for dtype in some}
        figures = ", ".join(
            f"{dtype} {ms:.2f} ms ({times.get('bf16', math.nan) / ms:.2f}x)" for dtype, ms in times.items()
        )
        print(f"{title}: {figures}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dtypes", nargs="+", default=["fp8", "bf16xmxfp4"], help=f"ours, or {THEIRS}")
    parser.add_argument("--batches", nargs="+", type=int, default=[1, 16])
    parser.add_argument("--reduce-overhead", action="store_true", help="torch's own CUDA graphs, as in generate")
    main(**vars(parser.parse_args()))
