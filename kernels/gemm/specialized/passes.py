"""Plans the launches that rewrite an operand before the specialized kernel: row-major, in the MMA's type."""

from dataclasses import replace

import torch

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.inputs import Operands, tma_rows
from blocktune.kernels.gemm.plan import PACKED_WIDENING, Mma, mma_of
from blocktune.kernels.gemm.portable.launch import operand_spec, typed
from blocktune.kernels.gemm.specialized.plan import emitters_hash
from blocktune.kernels.gemm.specialized.repack import repack
from blocktune.kernels.gemm.specialized.widen_columns import TILE_K, TILE_ROWS, widen_columns
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.call import DirectCall, constants

# A pass that turns columns to rows needs tall tiles. The others are short, so that a few rows still fill the GPU.
REPACK_TILES = {"c": (64, 128), "r": (8, 256)}
_REPACKED_TYPES = {Mma.WIDENED: torch.float16, Mma.EXPANDED: torch.bfloat16}
_OPTIONS: dict[str, object] = {"num_warps": 4, "launch_pdl": True}


def with_passes(
    operands: Operands, needed: tuple[bool, bool], interleave: bool, gpu: Gpu
) -> tuple[Operands, list[DirectCall]]:
    """Replaces A and B, where `needed` says so, by new tensors. Returns the launches that fill those too."""
    if not any(needed):
        return operands, []
    problem, stored, passes, widened = operands.problem, [operands.a, operands.b], [], []
    mma = mma_of(problem, gpu)
    for at, format in enumerate((problem.a, problem.b)):
        if not needed[at]:
            continue
        source, rows = typed(stored[at][0], format.element, gpu), problem.shape[at]
        stored[at] = target = repack_target(source, rows, problem.k, _REPACKED_TYPES.get(mma, source.dtype), interleave)
        # The pass that transposes in registers is faster, but reads whole runs of 16 rows.
        is_packed = mma is Mma.WIDENED and problem.layout[at] == "c" and format.element.name in PACKED_WIDENING
        if is_packed and rows % 16 == 0 and tma_rows(source.T):
            widened.append((source.view(torch.uint8), target))
        else:
            passes.append(_repack_call(operands, at, source, target, interleave))
    if widened:
        passes.append(_widen_call(widened, problem.b.element.name))
    return replace(operands, a=stored[0], b=stored[1]), passes


def repack_target(like: torch.Tensor, rows: int, k: int, dtype: torch.dtype, interleave: bool) -> torch.Tensor:
    # Rows are padded to what TMA can address, and to the whole groups over which interleaving spreads the last values.
    return like.new_empty((rows, k + -k % 32), dtype=dtype)[:, : None if interleave else k]


def _repack_call(
    operands: Operands, at: int, source: torch.Tensor, target: torch.Tensor, interleave: bool
) -> DirectCall:
    problem, scale = operands.problem, (operands.a_scale, operands.b_scale)[at]
    format, order, rows, k = (problem.a, problem.b)[at], problem.layout[at], problem.shape[at], problem.k
    scales = (scale, *scale.stride()[1:]) if scale is not None and target.dtype == torch.bfloat16 else (None, 0, 0)
    tile_rows, tile_k = REPACK_TILES[order]
    arguments = (
        *(source, source.stride(1 if order == "c" else 0), *scales, target, target.stride(0), rows, k),
        *(constants(operand_spec(format, tile_rows, order, 1)), tile_k, interleave),
    )
    return DirectCall(repack, (ceil_div(rows, tile_rows) * ceil_div(k, tile_k),), arguments, _OPTIONS, (target,))


def _widen_call(pairs: list[tuple[torch.Tensor, torch.Tensor]], element: str) -> DirectCall:
    """Returns one launch for one or two sources, each with its target."""
    own = [(source, source.stride(1), target, len(source)) for source, target in pairs]
    targets = tuple(target for _, target in pairs)
    k, tiles = targets[0].shape[1], [ceil_div(len(target), TILE_ROWS.value) for target in targets]
    arguments = (*own[0], *own[-1], targets[0].stride(0), k, tiles[0], sum(tiles), element, emitters_hash())
    return DirectCall(widen_columns, (sum(tiles) * ceil_div(k, TILE_K.value),), arguments, _OPTIONS, targets)
