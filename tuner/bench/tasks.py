"""Makes random inputs for each leaderboard task, and computes the reference answer in plain torch."""

from typing import Any

import torch

from blocktune.kernels.formats import FORMATS, ceil_div
from blocktune.kernels.layouts import from_aiter_scales, to_aiter_scales, to_aiter_weights, to_blocked_scales
from blocktune.kernels.quantization.reference import dequantize, quantize_in_torch
from blocktune.spaces.workloads.presets import TASKS
from blocktune.spaces.workloads.shapes import Shape

Data = tuple[Any, ...]


def _fp8_data(shape: Shape, generator: torch.Generator, batch: int) -> Data:
    m, n, k = shape

    def column_major(rows: int, columns: int, dtype: torch.dtype) -> torch.Tensor:
        return torch.randn((columns, rows), generator=generator, device=generator.device).to(dtype).T

    a, b = (column_major(rows, k, torch.float8_e4m3fnuz) for rows in (m, n))
    a_scale, b_scale = (column_major(rows, ceil_div(k, 128), torch.float32) for rows in (m, ceil_div(n, 128)))
    return a, b, a_scale, b_scale, a_scale.new_zeros((m, n), dtype=torch.bfloat16)


def _fp8_answer(data: Data) -> torch.Tensor:
    a, b, a_scale, b_scale, _ = data
    format = FORMATS["fp8_fnuz"]
    return (_scaled_in_groups(a, a_scale, 1) @ _scaled_in_groups(b, b_scale, format.group_k).T).bfloat16()


def _scaled_in_groups(values: torch.Tensor, scales: torch.Tensor, group_rows: int) -> torch.Tensor:
    """Dequantizes by broadcasting, which is the fastest way in plain torch. k must be a multiple of 128."""
    by_row = scales.repeat_interleave(group_rows, 0)[: len(values)] if group_rows > 1 else scales
    return (values.T.float().unflatten(0, (-1, 128)) * by_row.T[:, None, :]).flatten(0, 1).T


def _nvfp4_data(shape: Shape, generator: torch.Generator, batch: int) -> Data:
    m, n, k = shape
    options: dict[str, Any] = {"generator": generator, "device": generator.device}
    values, plain, permuted = [], [], []
    for rows in (m, n):
        codes = torch.randint(256, (batch, rows, k // 2), dtype=torch.uint8, **options)
        scales = (torch.rand((batch, rows, k // 16), **options) + 0.25).to(torch.float8_e4m3fn)
        blocks = to_blocked_scales(scales).view(batch, ceil_div(rows, 128), -1, 32, 4, 4)
        values.append(codes.view(torch.float4_e2m1fn_x2).permute(1, 2, 0))
        plain.append(scales.permute(1, 2, 0))
        permuted.append(blocks.permute(3, 4, 1, 5, 2, 0))
    return *values, *plain, *permuted, codes.new_zeros((batch, m, n), dtype=torch.float16).permute(1, 2, 0)


def _nvfp4_answer(data: Data) -> torch.Tensor:
    a, b = (dequantize(data[at].permute(2, 0, 1), data[2 + at].permute(2, 0, 1), FORMATS["nvfp4"]) for at in (0, 1))
    return (a @ b.mT).half().permute(1, 2, 0)


def _mxfp4_data(shape: Shape, generator: torch.Generator, batch: int) -> Data:
    m, n, k = shape
    a, b = (torch.randn((rows, k), generator=generator, device=generator.device).bfloat16() for rows in (m, n))
    codes, scales = quantize_in_torch(b, FORMATS["mxfp4"], 1, None)
    values = codes.view(torch.float4_e2m1fn_x2)
    return a, b, values, to_aiter_weights(values), to_aiter_scales(scales).view(torch.float8_e8m0fnu)


def _mxfp4_answer(data: Data) -> torch.Tensor:
    a, _, b, _, b_scale = data
    format = FORMATS["mxfp4"]
    weight = dequantize(b, from_aiter_scales(b_scale, len(b), a.shape[1] // 32), format)
    return (dequantize(*quantize_in_torch(a, format, 1, None), format) @ weight.T).bfloat16()


def task_data(task: str, shape: Shape, device: str, seed: int = 0, batch: int = 1) -> Data:
    """Returns the tuple that the task passes to a submission. Only `nvfp4_gemm` has a batch."""
    make = {"fp8_mm": _fp8_data, "nvfp4_gemm": _nvfp4_data, "mxfp4_mm": _mxfp4_data}[task]
    return make(shape, torch.Generator(device).manual_seed(seed), batch)


def task_answer(task: str, data: Data) -> torch.Tensor:
    """Dequantizes the operands to fp32, multiplies them, and rounds to the output's type."""
    return {"fp8_mm": _fp8_answer, "nvfp4_gemm": _nvfp4_answer, "mxfp4_mm": _mxfp4_answer}[task](data)


def elements_outside(task: str, found: torch.Tensor, expected: torch.Tensor) -> int:
    """Counts the elements that are outside the task's own tolerance."""
    return int((~torch.isclose(found.float(), expected.float(), TASKS[task].rtol, TASKS[task].atol)).sum())
