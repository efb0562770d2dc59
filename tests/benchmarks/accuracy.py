"""How far a converted language model is from its reference, and from the unquantized model. It needs no GPU.

PYTHONPATH=tests/support python tests/benchmarks/accuracy.py DTYPE...
"""

import sys

import torch
from helpers import dequantized_linear
from transformers import AutoModelForCausalLM, AutoTokenizer

import blocktune

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROMPT = "A matrix product takes each row of one matrix and each column of another, and"


def divergence(logits, expected):
    """The mean KL divergence of the next token."""
    found, expected = (each.double().log_softmax(-1) for each in (logits, expected))
    return torch.nn.functional.kl_div(found, expected, reduction="batchmean", log_target=True).item()


@torch.no_grad()
def main(dtype):
    tokens = AutoTokenizer.from_pretrained(MODEL)(PROMPT, return_tensors="pt").input_ids
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16)
    unquantized = model(tokens).logits[0]
    layers = [model.get_submodule(name) for name in blocktune.nn.convert(model, dtype).converted]
    errors = []

    def compare(layer, inputs, out):
        expected = dequantized_linear(layer)(*inputs).float()
        errors.append(((out - expected).norm() / expected.norm()).item())

    hooks = [layer.register_forward_hook(compare) for layer in layers]
    converted = model(tokens).logits[0]
    for hook in hooks:
        hook.remove()

    def reference(sums):
        for layer in layers:
            layer.forward = dequantized_linear(layer, sums)
        return model(tokens).logits[0]

    in_fp32 = reference(torch.float32)
    print(f"{dtype}: {len(layers)} layers, {tokens.numel()} tokens; the worst layer's error is {max(errors):.1e}")
    print(f"  from the reference: {divergence(converted, in_fp32):.5f}")
    print(f"  the reference in fp64, from that in fp32: {divergence(reference(torch.float64), in_fp32):.5f}")
    print(f"  from the unquantized model: {divergence(converted, unquantized):.5f}")


if __name__ == "__main__":
    for dtype in sys.argv[1:]:
        main(dtype)
