"""A transformers Qwen3-8B with random weights, in bf16 and converted: a token of `model.generate`, and a prefill.

For a static cache, each case compiles in a process of its own, and then they take turns on the GPU, which needs about
75 GiB. The eager cases take turns in one process, since the host's speed differs between processes.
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
from transformers import AutoModelForCausalLM, Qwen3Config, StoppingCriteria

import blocktune

SIZES = {
    "hidden_size": 4096, "intermediate_size": 12288, "num_attention_heads": 32,
    "num_key_value_heads": 8, "head_dim": 128, "vocab_size": 151936,
}  # fmt: skip
DEVICE = "cuda"
PROMPT, TOKENS, LONG_PROMPT, ROUNDS = 128, 24, 4096, 3
EAGER_ROUNDS = 5
THEIRS = "transformers-fp8"
_case = {}


def built(dtype, layers):
    """Block by block, so that a converted model never holds all its bf16 weights."""
    config = Qwen3Config(**SIZES | {"num_hidden_layers": layers})
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval().requires_grad_(False)
    body = model.model
    body.rotary_emb = type(body.rotary_emb)(config).to(DEVICE)
    torch.manual_seed(0)
    for part in (body.embed_tokens, body.norm, model.lm_head, *body.layers):
        for weight in part.to_empty(device=DEVICE).parameters():
            weight.normal_(std=0.02) if weight.dim() > 1 else weight.fill_(1)
        if dtype != "bf16" and part in body.layers:
            blocktune.nn.convert(part, "fp8" if dtype == THEIRS else dtype, fuse=dtype != THEIRS)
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


class Clock(StoppingCriteria):
    """Notes when `generate` has launched each token's work, and never stops it."""

    def __init__(self, batch):
        self.times, self._never = [], torch.zeros(batch, dtype=torch.bool, device=DEVICE)

    def __call__(self, *_, **__):
        self.times.append(time.perf_counter())
        return self._never


def start(dtype, batch, layers):
    model = built(dtype, layers)
    _case.update(model=model, prompt=torch.randint(SIZES["vocab_size"], (batch, PROMPT), device=DEVICE))
    if dtype not in ("bf16", THEIRS):
        blocktune.warmup(model, m=[batch, batch * PROMPT])
    token_ms(cache_implementation="static")


def token_ms(**options):
    """The mean time from one token to the next. The first two are left out, since they wait for the prompt."""
    prompt, clock = _case["prompt"], Clock(len(_case["prompt"]))
    _case["model"].generate(prompt, max_new_tokens=TOKENS + 3, stopping_criteria=[clock], **options)
    assert len(clock.times) == TOKENS + 3
    return 1000 * (clock.times[-1] - clock.times[2]) / TOKENS


@torch.no_grad()
def prefill_ms():
    tokens, device = (
        torch.randint(SIZES["vocab_size"], (1, LONG_PROMPT), device=DEVICE),
        torch.get_device_module(DEVICE),
    )
    device.synchronize()
    started = time.perf_counter()
    _case["model"](tokens, use_cache=False, logits_to_keep=1)
    device.synchronize()
    return 1000 * (time.perf_counter() - started)


def report(title, laps):
    times = {dtype: statistics.median(lap[dtype] for lap in laps[1:]) for dtype in laps[0]}
    figures = (f"{dtype} {ms:.2f} ms ({times.get('bf16', math.nan) / ms:.2f}x)" for dtype, ms in times.items())
    print(f"{title}: {', '.join(figures)}", flush=True)


def eager(dtypes, batches, layers):
    models = {dtype: built(dtype, layers) for dtype in ["bf16", *dtypes]}
    for dtype in set(dtypes) - {THEIRS}:
        blocktune.warmup(models[dtype], m=[*batches, *(batch * PROMPT for batch in batches), LONG_PROMPT])

    def timed(job, dtype, batch):
        _case.update(model=models[dtype], prompt=torch.randint(SIZES["vocab_size"], (batch, PROMPT), device=DEVICE))
        return job()

    jobs = [(f"a token at batch {batch}, with the defaults", batch, token_ms) for batch in batches]
    for title, batch, job in [*jobs, (f"{LONG_PROMPT} tokens of prefill", 1, prefill_ms)]:
        report(title, [{dtype: timed(job, dtype, batch) for dtype in models} for _ in range(1 + EAGER_ROUNDS)])


def compiled(dtypes, batches, layers):
    spawn = multiprocessing.get_context("spawn")
    workers = {(dtype, batch): ProcessPoolExecutor(1, spawn) for batch in batches for dtype in ["bf16", *dtypes]}
    starts = {case: worker.submit(start, *case, layers) for case, worker in workers.items()}
    wait(starts.values())
    for case, job in starts.items():
        if job.exception():
            print(f"{case} does not run:", *traceback.format_exception(job.exception()))
            workers.pop(case).shutdown()
    static = partial(token_ms, cache_implementation="static")
    for batch in batches:
        some = {dtype: worker for (dtype, size), worker in workers.items() if size == batch}
        laps = [{dtype: worker.submit(static).result() for dtype, worker in some.items()} for _ in range(1 + ROUNDS)]
        report(f"a token at batch {batch}, with a static cache", laps)
    for worker in workers.values():
        worker.shutdown()


def main(only, **options):
    for part in (compiled, eager):
        if only in (None, part.__name__):
            part(**options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dtypes", nargs="+", default=["fp8", "bf16xmxfp4"], help=f"ours, or {THEIRS}")
    parser.add_argument("--batches", nargs="+", type=int, default=[1, 16])
    parser.add_argument("--layers", type=int, default=36)
    parser.add_argument("--only", choices=["compiled", "eager"])
    main(**vars(parser.parse_args()))
