"""Qwen3-30B-A3B-FP8 and gpt-oss-20b with random weights: the memory that loading takes, and a token of `generate`.

Each checkpoint is written in its real stored form, with the same bytes in every layer, and `from_pretrained` reads it
whole. The bf16 model has the weights that those were quantized from. Its layers share two copies of them, each far
larger than the GPU's cache, so that all four models fit in 80 GB and can take turns. Each static cache is compiled in a
process of its own, which maps this process's weights. The checkpoints take 45 GB in `--folder`.
"""

import argparse
import copy
import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import safetensors.torch
import torch
import torch.multiprocessing
from generate import DEVICE, PROMPT, TOKENS, Clock
from transformers import AutoConfig, AutoModelForCausalLM

import blocktune

QWEN = {
    "hidden_size": 2048, "moe_intermediate_size": 768, "num_experts": 128, "num_experts_per_tok": 8, "head_dim": 128,
    "num_attention_heads": 32, "num_key_value_heads": 4, "vocab_size": 151936, "norm_topk_prob": True,
}  # fmt: skip
# Each with its model_type, its sizes beside the defaults, its layers, and how it is quantized.
MODELS = {
    "Qwen3-30B-A3B-FP8": ("qwen3_moe", QWEN, 48, {"dtype": "fp8"}),
    "gpt-oss-20b": ("gpt_oss", {"num_local_experts": 32}, 24, {"dtype": "bf16xmxfp4", "skip": "self_attn"}),
}
ROUNDS, FIRST_LAYER = 3, "model.layers.0."
_case = {}


def model_of(name, layers, device):
    kind, sizes, *_ = MODELS[name]
    config = AutoConfig.for_model(kind, **sizes, num_hidden_layers=layers, eos_token_id=None, pad_token_id=0)
    with torch.device(device):
        return AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval().requires_grad_(False)


def deepened(name, small):
    """Returns the full-size bf16 model."""
    model, state = model_of(name, MODELS[name][2], "meta"), small.state_dict()
    first = {key.removeprefix(FIRST_LAYER): state.pop(key) for key in list(state) if key.startswith(FIRST_LAYER)}
    copies = first, copy.deepcopy(first)
    for number in range(len(model.model.layers)):
        state |= {f"model.layers.{number}.{key}": tensor for key, tensor in copies[number % 2].items()}
    model.load_state_dict(state, assign=True)
    model.model.rotary_emb = small.model.rotary_emb
    return model


def write_checkpoint(small, config, folder):
    """Saves the converted model of one layer, and then that layer's bytes again for each of the others."""
    small.save_pretrained(folder)
    tensors = safetensors.torch.load_file(single := folder / "model.safetensors")
    layer = safetensors.torch.save({key: tensor for key, tensor in tensors.items() if key.startswith(FIRST_LAYER)})
    data_at = 8 + int.from_bytes(layer[:8], "little")

    def write(number):
        header = layer[8:data_at].replace(FIRST_LAYER.encode(), f"model.layers.{number}.".encode())
        header += b" " * (-len(header) % 8)
        with (folder / f"layer-{number}.safetensors").open("wb") as file:
            file.writelines([len(header).to_bytes(8, "little"), header, memoryview(layer)[data_at:]])
        return dict.fromkeys(json.loads(header), Path(file.name).name)

    files = dict.fromkeys(tensors, single.rename(folder / "first.safetensors").name)
    with ThreadPoolExecutor(12) as threads:
        files |= {
            key: file for each in threads.map(write, range(1, config.num_hidden_layers)) for key, file in each.items()
        }
    (folder / "model.safetensors.index.json").write_text(json.dumps({"metadata": {}, "weight_map": files}))
    config = copy.deepcopy(config)
    config.quantization_config = json.loads((folder / "config.json").read_text())["quantization_config"]
    config.save_pretrained(folder)


def loaded(name, folder):
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()
    before, reserved, started = torch.cuda.memory_allocated(), torch.cuda.memory_reserved(), time.perf_counter()
    model = blocktune.nn.from_pretrained(folder, device_map=DEVICE).requires_grad_(False)
    sizes = {
        "the files": sum(path.stat().st_size for path in folder.glob("*.safetensors")),
        "one layer": (folder / "layer-1.safetensors").stat().st_size,
        "the model": torch.cuda.memory_allocated() - before,
        "at the peak": torch.cuda.max_memory_allocated() - before,
        "reserved at the peak": torch.cuda.max_memory_reserved() - reserved,
    }
    figures = ", ".join(f"{what} {size / 1e9:.2f} GB" for what, size in sizes.items())
    print(f"{name} loads in {time.perf_counter() - started:.1f} s: {figures}", flush=True)
    torch.cuda.empty_cache()
    return model


def prompt_of(model, batch):
    generator = torch.Generator().manual_seed(0)
    return torch.randint(1, model.config.vocab_size, (batch, PROMPT), generator=generator).to(DEVICE)


def token_ms(model, batch, **options):
    """The mean time from one token to the next. The first two are left out, since they wait for the prompt."""
    clock = Clock(batch)
    model.generate(prompt_of(model, batch), max_new_tokens=TOKENS + 3, stopping_criteria=[clock], **options)
    assert len(clock.times) == TOKENS + 3
    return 1000 * (clock.times[-1] - clock.times[2]) / TOKENS


def static_ms(*case):
    """Runs in a worker. The first call gives the model and the batch, compiles, and records the CUDA graphs."""
    own = _case.setdefault("own", case)
    return [token_ms(*own, cache_implementation="static") for _ in range(2 if case else 1)][-1]


@torch.no_grad()
def describe(name, pair, batch):
    """Says how many experts a step reads, which decides its time, and how near the two models' results are."""
    chosen, results = [], []
    for model in pair:
        with model.model.layers[-1].mlp.experts.register_forward_pre_hook(lambda _, given: chosen.append(given[1])):
            results.append(model(prompt_of(model, batch), logits_to_keep=1, use_cache=False).logits.flatten().float())
    counts = [len(ids.view(batch, PROMPT, -1)[:, -1].unique()) for ids in chosen]
    cosine = torch.cosine_similarity(*results, 0)
    print(f"{name}: {batch} tokens choose {counts} experts, and the logits' cosine is {cosine:.3f}", flush=True)


def compare(title, jobs):
    laps = [[job() for job in jobs] for _ in range(ROUNDS)]
    theirs, ours = map(statistics.median, zip(*laps, strict=True))
    print(f"{title}: bf16 {theirs:.2f} ms, blocktune {ours:.2f} ms ({theirs / ours:.2f}x)", flush=True)


def main(folder, batches, patience):
    deadline, spawn = time.perf_counter() + patience, torch.multiprocessing.get_context("spawn")
    workers = {(name, batch): (spawn.Pool(1), spawn.Pool(1)) for name in MODELS for batch in batches}
    models, starts, written = {name: [] for name in MODELS}, {case: [] for case in workers}, {}

    def add(name, model):
        for batch in batches:
            starts[name, batch].append(workers[name, batch][len(models[name])].apply_async(static_ms, (model, batch)))
        models[name].append(model)

    with tempfile.TemporaryDirectory(dir=folder) as scratch, ThreadPoolExecutor() as threads:
        smalls = torch.nn.ModuleList()
        for name, (*_, quantization) in MODELS.items():
            torch.manual_seed(0)
            smalls.append(small := model_of(name, 1, DEVICE))
            small.model.embed_tokens.weight.normal_()  # so that each token goes to experts of its own
            add(name, deepened(name, small))
            blocktune.nn.convert(small, **quantization)
            written[name] = threads.submit(write_checkpoint, small, models[name][0].config, Path(scratch, name))
        blocktune.warmup(smalls, m=[*batches, *(batch * PROMPT for batch in batches)])
        for name in MODELS:
            written[name].result()
            add(name, loaded(name, Path(scratch, name)))
    for name, pair in models.items():
        describe(name, pair, max(batches))
        for model in pair:
            for batch in batches:
                token_ms(model, batch)
        torch.cuda.empty_cache()
    for case, jobs in starts.items():
        try:
            for job in jobs:
                job.get(max(deadline - time.perf_counter(), 0))
        except Exception as error:
            print(f"{case} has not compiled: {error!r} {error.__cause__ or ''}", flush=True)
            for worker in workers.pop(case):
                worker.terminate()
    for (name, batch), pair in workers.items():
        compare(f"{name} at batch {batch}, with a static cache", [partial(each.apply, static_ms) for each in pair])
    for name, batch in starts:
        compare(
            f"{name} at batch {batch}, with the defaults", [partial(token_ms, each, batch) for each in models[name]]
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", help="where to write the checkpoints; by default a temporary folder")
    parser.add_argument("--batches", nargs="+", type=int, default=[1, 16])
    parser.add_argument("--patience", type=float, default=1800, help="seconds after which compiling is given up")
    main(**vars(parser.parse_args()))
