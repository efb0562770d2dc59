"""Calls the libraries that the benchmark uses as baselines, each with the layouts that it prefers."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

import torch
import torch.nn.functional as F

from blocktune.kernels.formats import E8M0, OUT_DTYPES
from blocktune.kernels.gemm.inputs import Operands, random_operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.quantization.reference import dequantize
from blocktune.kernels.tensors import torch_dtype

# Does the one-time work for these operands, and returns the call to time, which returns the product.
Setup = Callable[[Operands], Callable[[], torch.Tensor]]


def _matrices(operands: Operands) -> tuple[torch.Tensor, ...]:
    a_scale, b_scale = operands.with_a_scale_by_column().a_scale, operands.b_scale
    assert a_scale is not None and b_scale is not None
    return operands.a[0].view(torch.float8_e4m3fn), operands.b[0].view(torch.float8_e4m3fn), a_scale[0], b_scale[0]


def cublas(operands: Operands) -> Callable[[], torch.Tensor]:
    a, b, a_scale, b_scale = _matrices(operands)
    b_scale = F.pad(b_scale, (0, -b_scale.shape[1] % 4))  # cuBLAS takes the groups along k in fours.
    rows, blocks = F.ScalingType.BlockWise1x128, F.ScalingType.BlockWise128x128
    return partial(F.scaled_mm, a, b.T, a_scale, rows, b_scale.T, blocks, output_dtype=operands.out.dtype)


def unscaled_cublas(operands: Operands) -> Callable[[], torch.Tensor]:
    """Multiplies with no block scales. Its result differs, and its speed is an upper bound."""
    a, b, a_scale, _ = _matrices(operands)
    one = a_scale.new_ones(())
    return partial(torch._scaled_mm, a, b.T, one, one, out_dtype=operands.out.dtype, use_fast_accum=True)


def deepgemm(operands: Operands, dependent_launch: bool) -> Callable[[], torch.Tensor]:
    import deep_gemm

    a, b, a_scale, b_scale = _matrices(operands)
    out = operands.out[0]

    def call() -> torch.Tensor:
        deep_gemm.set_pdl(dependent_launch)
        deep_gemm.fp8_gemm_nt((a, a_scale), (b, b_scale), out, compiled_dims="nk")
        return out

    return call


def installed_libraries(problem: Problem) -> dict[str, list[Setup]]:
    """Returns the variants of each library that is installed. A library's time is that of its fastest variant."""
    if problem.dtype != "fp8":
        return {"dense_cublas": [dense_cublas], **({"humming": [humming]} if find_spec("humming") else {})}
    libraries: dict[str, list[Setup]] = {"cublas": [cublas], "unscaled_cublas": [unscaled_cublas]}
    if find_spec("deep_gemm"):
        libraries["deepgemm"] = [partial(deepgemm, dependent_launch=setting) for setting in (False, True)]
    return libraries


def warm(problem: Problem) -> None:
    """Fills the disk caches of DeepGEMM and Humming, which compile for seconds for each shape."""
    for name, variants in installed_libraries(problem).items():
        if name in ("deepgemm", "humming"):
            variants[-1](random_operands(problem, "cuda"))()
            torch.cuda.synchronize()


def _activations(operands: Operands) -> torch.Tensor:
    """Dequantizes A to the output's type, since the FP4 baselines return the type that they are given."""
    problem = operands.problem
    return dequantize(operands.a, operands.a_scale, problem.a)[0].to(torch_dtype(OUT_DTYPES[problem.out_dtype]))


def dense_cublas(operands: Operands) -> Callable[[], torch.Tensor]:
    """Multiplies the dequantized operands, which shows what the layer would cost without quantization."""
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
    # Humming's own config for this m. With none given, it would first compile its configs for every m.
    tuning = get_heuristics_config(layer.humming_config, shape_m=problem.m) | {"use_pdl": True}
    return partial(layer, a, tuning_config=tuning)
