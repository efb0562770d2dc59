"""Other libraries' ways to multiply by FP4 weights. They take bf16 activations, so FP4 ones are expanded untimed."""

from collections.abc import Callable
from functools import partial

import torch

from blocktune.kernels.formats import E8M0, OUT_DTYPES
from blocktune.kernels.operands import Operands
from blocktune.kernels.reference import dequantize
from blocktune.kernels.tensors import torch_dtype


def _activations(operands: Operands) -> torch.Tensor:
    """In the output's type, since each peer's result has that of its input."""
    problem = operands.problem
    return dequantize(operands.a, operands.a_scale, problem.a)[0].to(torch_dtype(OUT_DTYPES[problem.out_dtype]))


def dense_cublas(operands: Operands) -> Callable[[], torch.Tensor]:
    """What the weight would cost if it had never been quantized."""
    a = _activations(operands)
    b = dequantize(operands.b, operands.b_scale, operands.problem.b)[0].to(a.dtype)
    return partial(torch.mm, a, b.T, out=operands.out[0])


def humming(operands: Operands) -> Callable[[], torch.Tensor]:
    from humming.layer import HummingLayer
    from humming.tune import get_heuristics_config

    problem, a = operands.problem, _activations(operands)
    assert problem.b.scale and operands.b_scale is not None
    weight = {"dtype": "float4e2m1", "scale_dtype": f"float8{problem.b.scale.name}", "group_size": problem.group_k}
    scales = operands.b_scale[0].view(torch_dtype(problem.b.scale))
    tensors = {"weight": operands.b[0].view(torch.int32), "weight_scale": scales}
    has_tensor_scale = problem.b.scale != E8M0
    weight |= {"scale_2_type": "tensor"} if has_tensor_scale else {}
    layer = HummingLayer(problem.n, problem.k, weight, pad_n_to_multiple=128, torch_dtype=a.dtype).cuda()
    if has_tensor_scale:
        layer.weight_scale_2.fill_(1)
    layer.load_from_tensors(tensors)
    layer.transform()
    # Its own choice for this m. Left to itself, it would first compile its choices for every m.
    tuning = get_heuristics_config(layer.humming_config, shape_m=problem.m) | {"use_pdl": True}
    return partial(layer, a, tuning_config=tuning)
