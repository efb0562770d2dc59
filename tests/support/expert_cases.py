"""Random expert layers, their reference in plain torch, and configs that reach each part of the grouped kernels."""

from dataclasses import dataclass

import torch
from epilogue_cases import specialized

import blocktune
from blocktune.kernels.experts.sort import sort_calls
from blocktune.kernels.formats import DTYPES, FORMATS
from blocktune.kernels.gemm.activations import activated
from blocktune.kernels.gemm.problem import GATED
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.quantization.reference import dequantize, quantize_in_torch

GATE_UP = {"gathers": True, "activation": "swiglu", "out_dtype": "fp8"}
FP4 = {"dtype": "bf16xmxfp4", "prepared": True, "bias": True}
FP4_GATE_UP = FP4 | {"gathers": True, "activation": "gpt_oss"}
UNSORTED = {"is_sorted": False}
SPECIALIZED = [
    ({}, specialized(16, 64, swap=True, blocks_per_sm=2, stages=6)),
    ({"bias": True}, specialized(80, 128, 8, swap=True, split_k=2)),
    ({}, specialized(128, 256, 8)),
    ({"out_dtype": "fp16"}, specialized(192, 112, 12, persistent=False)),
    ({"experts": 700}, specialized(64, 192, 8, scheduler="pingpong", unroll=4)),
    ({"prepared": True, "group_n": 1}, specialized(128, 96, 8, preshuffle=True, epilogue="default")),
    (GATE_UP, specialized(16, 128, swap=True, split_k=3, reduction_strategy="tree", blocks_per_sm=2)),
    (GATE_UP | {"ep": 2}, specialized(48, 256, 8, swap=True)),
    (GATE_UP | {"bias": True}, specialized(128, 256, 8)),
    (GATE_UP, specialized(64, 256, 8, scheduler="pingpong")),
    (GATE_UP, specialized(128, 256, 8, unroll=4, split_k=2)),
    ({}, specialized(192, 128, 8, swap=True, unroll=4)),
    (GATE_UP | UNSORTED, specialized(16, 128, swap=True, split_k=4)),
    (GATE_UP | UNSORTED | {"bias": True}, specialized(16, 64, swap=True, blocks_per_sm=2)),
    (FP4_GATE_UP | {"dtype": "bf16xnvfp4"}, specialized(48, 192, 12, swap=True, fragments=True, tile_k=256)),
    (UNSORTED | {"ep": 2}, specialized(16, 192, 12, swap=True)),
    (FP4, specialized(144, 256, 8, swap=True, fragments=True)),
    (FP4 | UNSORTED, specialized(16, 64, swap=True, fragments=True, tile_k=256, split_k=2)),
    (FP4_GATE_UP, specialized(16, 128, swap=True, fragments=True, tile_k=256, blocks_per_sm=2)),
    (FP4_GATE_UP | {"dtype": "bf16xnvfp4"}, specialized(96, 256, 8, swap=True, fragments=True, tile_k=64)),
    ({"dtype": "bf16xnvfp4"}, specialized(32, 128, 8, swap=True)),
]


@dataclass
class Layer:
    """`arguments` are `prepare_experts`', with the gate's rows first."""

    arguments: dict

    def prepared(self):
        return blocktune.prepare_experts(**self.arguments)

    def product(self, name, expert, x, rounds=True):
        given, pair = self.arguments, DTYPES[self.arguments["dtype"]]
        if pair.a.scale and rounds:
            x = dequantize(*quantize_in_torch(x, FORMATS["fp8"], 1, None), FORMATS["fp8"])
        weight = dequantize(given[name][expert], given[f"{name}_scale"][expert], pair.b, pair.group_n)
        sums = x.to(torch.float32 if pair.a.scale else torch.bfloat16).float() @ weight.T
        if (scale := given.get(f"{name}_tensor_scale")) is not None:
            sums *= scale[expert].view(-1).repeat_interleave(len(weight) // scale[expert].numel())
        return sums if given.get(f"{name}_bias") is None else sums + given[f"{name}_bias"][expert]

    def reference(self, x, ids, weights, rounds_between=True):
        """Rounds where the layer does, and takes only local ids."""
        out = torch.zeros_like(x, dtype=torch.float32)
        for expert in ids[(ids >= 0) & (ids < len(self.arguments["w13"]))].unique().tolist():
            token, slot = (ids == expert).nonzero().T
            hidden = activated(self.product("w13", expert, x[token].float()), self.arguments["activation"])
            out.index_add_(
                0,
                token,
                self.product("w2", expert, hidden, rounds_between).bfloat16() * weights[token, slot, None].float(),
            )
        return out

    def error(self, out, x, ids, weights):
        """Returns the typical row's relative error, or what the worst has beyond the rounding between the GEMMs.

        A sum's last bit can move an intermediate value to the next FP8 code, which is as near to the unrounded one.
        """
        rounded, unrounded = (self.reference(x, ids, weights, rounds) for rounds in (True, False))
        size = rounded.norm(dim=1).clamp(min=1e-30)
        excess = ((out - unrounded).norm(dim=1) - (rounded - unrounded).norm(dim=1)) / size
        return float(torch.maximum(excess.max(), ((out - rounded).norm(dim=1) / size).median()).nan_to_num(1.0))


def random_layer(experts, hidden, intermediate, dtype="fp8", activation="swiglu", bias=False, device="cpu"):
    torch.manual_seed(0)
    pair, arguments = DTYPES[dtype], {"dtype": dtype, "activation": activation}
    halves = 2 if activation in GATED else 1
    for name, n, k, parts in (("w13", halves * intermediate, hidden, halves), ("w2", hidden, intermediate, 1)):
        sizes = torch.rand(experts, n, 1, device=device) + 0.5
        floats = torch.randn(experts, n, k, device=device, dtype=torch.bfloat16).mul_(sizes * k**-0.5)
        arguments[name], arguments[f"{name}_scale"] = blocktune.quantize(
            floats, pair.b.name, (pair.group_n, pair.b.group_k)
        )
        if bias:
            arguments[f"{name}_bias"] = torch.randn(experts, n, device=device, dtype=torch.bfloat16)
        if dtype == "bf16xnvfp4":
            arguments[f"{name}_tensor_scale"] = (torch.rand(experts, parts, device=device) + 0.5).squeeze(1)
    return Layer(arguments)


def random_call(tokens, top_k, experts, hidden, device="cpu"):
    ids = torch.rand(tokens, experts, device=device).topk(top_k).indices.int()
    return torch.randn(tokens, hidden, device=device).bfloat16(), ids, torch.rand(tokens, top_k, device=device) + 0.1


def sorted_rows(ids, experts, gpu):
    problem = GroupedProblem.create(ids.numel(), 8, 8, "bf16xmxfp4", experts=experts, top_k=ids.shape[1])
    calls, result = sort_calls(problem, ids, None, ids.new_empty((len(ids), 8)), None, gpu)
    for call in calls:
        call.run()
    return [tensor.cpu() for tensor in result]
