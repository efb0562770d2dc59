"""Turns operands and a config into a call of the warp-specialized kernel, after the passes that it may need."""

from functools import cache, lru_cache
from typing import Any

import torch
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.nvidia.hopper import TensorDescriptor

from blocktune.kernels.device.fp4 import E4M3_EXPONENT
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands, alpha_arguments, split_workspace, tma_rows
from blocktune.kernels.gemm.plan import repacked_operands, resident_blocks, shares_operands, streamed_tiles
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized.kernel import specialized_gemm
from blocktune.kernels.gemm.specialized.layout import OperandTile, Tiling
from blocktune.kernels.gemm.specialized.passes import repack_target, with_passes
from blocktune.kernels.gemm.specialized.plan import tiling_of
from blocktune.kernels.gemm.specialized.tile_scheduler import Work, reciprocal
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.layouts import with_rows_aligned
from blocktune.kernels.runtime.call import Constants, DirectCall, constants

MAX_DESCRIPTORS = 6


def calls(
    operands: Operands, config: Config, gpu: Gpu, a_is_repacked: bool = False, weight_first: bool = False
) -> list[DirectCall]:
    """`weight_first` says that the launch before makes A, and starts this one only when all before it have finished."""
    problem = operands.problem
    tiling, (of_a, of_b) = tiling_of(problem.kind, config, gpu), repacked_operands(problem, config, gpu)
    operands, passes = with_passes(operands, (of_a and not a_is_repacked, of_b), tiling.weights == "words", gpu)
    if weight_first and not passes:
        tiling = tiling_of(problem.kind, config, gpu, weight_first=True)
    blocks, work = _work(problem, config, gpu)
    return [*passes, call_of(specialized_gemm, blocks, operands, work, tiling, config, gpu)]


def call_of(
    kernel: object, blocks: int, operands: Operands, last: tuple[object, ...], tiling: Tiling, config: Config, gpu: Gpu
) -> DirectCall:
    """Returns a call of the dense or the grouped kernel, whose arguments differ only in the `last` ones."""
    problem, out = operands.problem, operands.out
    x, y = (operands.b, operands.a) if config.swap else (operands.a, operands.b)
    x_scale, y_scale = (operands.b_scale, operands.a_scale) if config.swap else (operands.a_scale, operands.b_scale)
    text = constants(tiling)
    descriptors = _descriptors({"x": x.mT if tiling.x.by_column else x, "y": y, "out": out}, text)
    alpha, alpha_pointer = alpha_arguments(operands.alpha)
    if tiling.x.scales and tiling.x.scales.element == "e4m3":
        alpha *= 2 ** (126 - E4M3_EXPONENT)
    partials, counters = split_workspace(problem, config, gpu, out.device)
    trigger = not shares_operands(problem, config) if config.prefetch else config.early_trigger
    arguments = (
        *descriptors,
        *[None] * (MAX_DESCRIPTORS - len(descriptors)),
        *(out, out.stride(1), *_scale_arguments(x_scale, tiling.x), *_scale_arguments(y_scale, tiling.y)),
        *(alpha, alpha_pointer, partials, counters, operands.bias, operands.out_scale),
        *(problem.k, int(trigger), config.prefetch, *last, text),
    )
    options: dict[str, object] = {
        "num_warps": 4 * tiling.warpgroups,
        "maxnreg": min(255, 512 // tiling.warpgroups // config.blocks_per_sm),
        "launch_pdl": config.dependent_launch,
    }
    temporaries = () if config.reduction_strategy == "atomic" else (partials,)  # Those start as zeros.
    return DirectCall(kernel, (blocks,), arguments, options, temporaries, counters)


def room_for_a(operands: Operands, config: Config, gpu: Gpu) -> tuple[torch.Tensor, bool]:
    """Returns a tensor for A in bf16, as `a_is_repacked` wants it, and whether its values must be interleaved."""
    problem = operands.problem
    interleave = tiling_of(problem.kind, config, gpu).weights == "words"
    return repack_target(operands.a, problem.m, problem.k, torch.bfloat16, interleave), interleave


@lru_cache(maxsize=4096)
def _work(problem: Problem, config: Config, gpu: Gpu) -> tuple[int, Work]:
    """Returns the number of blocks to launch, and the tile scheduler's arguments."""
    tiling, steps = tiling_of(problem.kind, config, gpu), ceil_div(problem.k, config.tile_k)
    x_rows, y_rows = (problem.n, problem.m) if config.swap else (problem.m, problem.n)
    tiles_x, tiles_y = ceil_div(x_rows, tiling.x.rows), ceil_div(y_rows, tiling.y.rows)
    resident, streamed = resident_blocks(config, gpu), streamed_tiles(problem, config, gpu)
    items = tiles_x * tiles_y * config.split_k - streamed
    if streamed:
        share = ceil_div(streamed * steps, resident)
        blocks = resident if items else ceil_div(streamed * steps, share)
    else:
        share, blocks = steps // config.split_k, min(items, resident) if config.persistent else items
    # Where every wave reads all of Y anyway, lower bands leave fewer of X's rows to be read by two waves.
    covers_y = config.group_m * tiles_y <= resident < tiles_x * tiles_y
    height = min(config.group_m, 2 if covers_y else tiles_x)
    divisors = share if config.stream_k else config.split_k, steps, height * tiles_y, height, tiles_x % height or height
    counts = *divmod(items, blocks), config.split_k, streamed, share, height * tiles_y, height, tiles_x
    return blocks, Work(x_rows, y_rows, steps, *counts, *map(reciprocal, divisors))


def _scale_arguments(scale: torch.Tensor | None, operand: OperandTile) -> tuple[torch.Tensor | None, int, int]:
    """Returns the scales that the kernel reads, and their strides from row to row and from word to word."""
    if scale is None or operand.scales is None:
        return None, 0, 0
    if operand.scales.panel > 1:
        return scale, scale.stride(2), scale.stride(1)
    if scale.element_size() == 1:
        scale = with_rows_aligned(scale)
        return scale, scale.stride(1), 4
    return scale, scale.stride(1), scale.stride(2)


def _box(name: str, length: int, tiling: Tiling) -> tuple[int, int]:
    if name == "out":
        return (length, 64) if tiling.swap else (64, length)
    operand = tiling.x if name == "x" else tiling.y
    return length, operand.swizzle // operand.value_bytes


def _descriptors(tensors: dict[str, torch.Tensor], tiling: Constants) -> list[TensorDescriptor]:
    """Skips `TensorDescriptor`'s own checks, which `tma_rows` repeats, since a first call at each m waits for this."""
    descriptors = []
    for name, templates in _templates(tiling).items():
        rows = tma_rows(tensors[name])
        assert rows is not None
        for template in templates:
            descriptors.append(descriptor := object.__new__(TensorDescriptor))
            vars(descriptor).update(vars(template), base=tensors[name], shape=rows[0], strides=rows[1])
    return descriptors


@cache
def _templates(tiling: Any) -> dict[str, list[TensorDescriptor]]:
    templates: dict[str, list[TensorDescriptor]] = {}
    for name, length in tiling.descriptors:
        box, size = list(_box(name, length, tiling)), 2 if name == "out" else getattr(tiling, name).value_bytes
        base = torch.empty(box, dtype=torch.uint8 if size == 1 else torch.float16, device="meta")
        layout = gl.NVMMASharedLayout(box[1] * size, 8 * size, rank=2)
        templates.setdefault(name, []).append(TensorDescriptor.from_tensor(base, box, layout))
    return templates
