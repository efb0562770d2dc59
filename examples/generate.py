"""Quantizes a Hugging Face language model, tunes its layers, and generates. It needs transformers and accelerate."""

import argparse

import torch
from transformers import AutoTokenizer

import blocktune

device = "cuda" if torch.cuda.is_available() else "cpu"  # the CPU runs Triton's interpreter, a minute or two a token
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a hub name or a folder")
parser.add_argument("--dtype", default="fp8", help="for a quantized checkpoint, its own")
parser.add_argument("--prompt", default="The capital of France is")
parser.add_argument("--tokens", type=int, default=20 if device == "cuda" else 2, help="how many to generate")
parser.add_argument("--time", default="60s", help="the limit for tuning")
options = parser.parse_args()

tokenizer = AutoTokenizer.from_pretrained(options.model)
model = blocktune.nn.from_pretrained(options.model, options.dtype, device_map=device, torch_dtype=torch.bfloat16)

prompt = tokenizer(options.prompt, return_tensors="pt").to(device)
token_counts = [1, prompt.input_ids.numel()]  # each step of decoding, and the prompt
print(blocktune.search(model, m=token_counts, time=options.time)[["m", "n", "k", "source", "us"]])
blocktune.warmup(model, m=token_counts)  # with no m, it covers every m up to 4,096

print(tokenizer.decode(model.generate(**prompt, max_new_tokens=options.tokens, do_sample=False)[0]))
