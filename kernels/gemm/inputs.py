"""Holds and creates the tensors of one GEMM, and turns them into kernel arguments."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import torch

from blocktune.kernels.formats import BF16, E2M1, E8M0, OUT_DTYPES, UNSCALED_BF16, Element, Format, ceil_div
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.plan import workspace_slots
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.runtime.cuda_driver import current_stream
from blocktune.kernels.runtime.workspace import arrival_counters, zeroed_counters
from blocktune.kernels.tensors import as_bytes, column_major, torch_dtype

# Makes an operand's values or its scales, given their shape and element type.
Maker = Callable[[tuple[int, int, int], Element], torch.Tensor]


@dataclass(frozen=True, eq=False)
class Operands:
    """The tensors of one GEMM. Each has a batch dimension, and one-byte types are viewed as uint8."""

    problem: Problem
    a: torch.Tensor  # [batch, m, stored k], in the problem's layout, or contiguous floats
    b: torch.Tensor  # [batch, n, stored k] likewise, or [batch, panels, n, 128] if preshuffled
    a_scale: torch.Tensor | None
    b_scale: torch.Tensor | None
    out: torch.Tensor  # [batch, m, out_n], with its columns contiguous
    alpha: float | torch.Tensor = 1.0
    bias: torch.Tensor | None = None  # [n], contiguous
    out_scale: torch.Tensor | None = None  # [batch, m, ⌈out_n / 128⌉] for an FP8 output; both are then contiguous

    @property
    def outputs(self) -> list[torch.Tensor]:
        return [self.out] if self.out_scale is None else [self.out, self.out_scale]

    @classmethod
    def make(cls, problem: Problem, values: Maker, scales: Maker) -> "Operands":
        """Makes operands in the problem's layout, with a plain weight. Scales follow their operand's order."""

        def operand(format: Format, rows: int, group: int, order: str) -> tuple[torch.Tensor, torch.Tensor | None]:
            arrange = column_major if order == "c" else torch.Tensor.contiguous
            stored = arrange(as_bytes(values((problem.batch, rows, problem.k // format.packing), format.element)))
            if format.scale is None:
                return stored, None
            shape = (problem.batch, ceil_div(rows, group), ceil_div(problem.k, format.group_k))
            return stored, arrange(as_bytes(scales(shape, format.scale)))

        a, a_scale = operand(UNSCALED_BF16 if problem.float_input else problem.a, problem.m, 1, problem.layout[0])
        b, b_scale = operand(problem.b, problem.n, problem.group_n, problem.layout[1])
        bias = values((1, 1, problem.n), BF16)[0, 0] if problem.bias else None
        out, out_scale = empty_outputs(problem, a)
        return cls(problem, a, b, a_scale, b_scale, out, 1.0, bias, out_scale)

    @classmethod
    def placeholder(cls, problem: Problem) -> "Operands":
        """Makes operands on the meta device, whose types, sizes and strides are enough to compile for."""

        def empty(shape: tuple[int, int, int], element: Element) -> torch.Tensor:
            return torch.empty(shape, dtype=torch_dtype(element), device="meta")

        return cls.make(problem, empty, empty)

    def with_weight_layout(self, layout: WeightLayout) -> "Operands":
        """Returns these operands with their plain weight prepared in this layout, if the problem asks for that."""
        if not self.problem.prepared:
            return self
        weight = PreparedWeight.from_plain(self.b, self.b_scale, self.problem.dtype, layout)
        return replace(self, b=weight.values, b_scale=weight.scale)

    def with_a_scale_by_column(self) -> "Operands":
        return self if self.a_scale is None else replace(self, a_scale=column_major(self.a_scale))


def empty_outputs(problem: Problem, like: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor | None]:
    """Returns room for the result, and for its scales if it has any."""
    shape = problem.batch, problem.m, problem.out_n
    if problem.out_dtype != "fp8":
        return like.new_empty(shape, dtype=torch_dtype(OUT_DTYPES[problem.out_dtype])), None
    groups = ceil_div(problem.out_n, problem.out_format.group_k)
    return like.new_empty(shape, dtype=torch.uint8), like.new_empty((*shape[:2], groups), dtype=torch.float32)


def random_operands(problem: Problem, device: torch.device | str, seed: int = 0) -> Operands:
    """Makes random operands. Values are normally distributed, since zeros run faster than real data.

    Scales differ, so that a wrong one shows, but only by a few times, so that no block of k is too small to matter.
    """
    generator = torch.Generator(device).manual_seed(seed)

    def values(shape: tuple[int, int, int], element: Element) -> torch.Tensor:
        if element == E2M1:
            return torch.randint(256, shape, generator=generator, device=device, dtype=torch.uint8)
        return torch.randn(shape, generator=generator, device=device, dtype=torch.bfloat16).to(torch_dtype(element))

    def scales(shape: tuple[int, int, int], element: Element) -> torch.Tensor:
        if element == E8M0:
            return torch.randint(124, 127, shape, generator=generator, device=device, dtype=torch.uint8)
        return torch.empty(shape, device=device).uniform_(0.125, 0.5, generator=generator).to(torch_dtype(element))

    return Operands.make(problem, values, scales)


def alpha_arguments(alpha: float | torch.Tensor) -> tuple[float, torch.Tensor | None]:
    """Returns alpha as the kernels take it: a number, and an optional pointer to a second factor."""
    return (1.0, alpha) if isinstance(alpha, torch.Tensor) else (alpha, None)


def tma_rows(tensor: torch.Tensor) -> tuple[list[int], list[int]] | None:
    """Returns the shape and strides of the tensor as one matrix of rows, or None if TMA cannot address it so."""
    width = tensor.shape[-1]
    if width and width * tensor.element_size() % 16 == 0 and tensor.is_contiguous():  # The usual case, quickly.
        rows = tensor.numel() // width
        return ([rows, width], [width, 1]) if tensor.data_ptr() % 16 == 0 and rows < 2**31 else None
    outer = [(size, stride) for size, stride in zip(tensor.shape[:-1], tensor.stride()[:-1], strict=True) if size > 1]
    rows, row_stride = 1, outer[-1][1] if outer else width + -width % 16
    for size, stride in reversed(outer):
        if stride != rows * row_stride:
            return None
        rows *= size
    aligned = tensor.data_ptr() % 16 == 0 and row_stride * tensor.element_size() % 16 == 0
    return ([rows, width], [row_stride, 1]) if aligned and row_stride >= width and rows < 2**31 else None


def split_workspace(
    problem: Problem, config: Config, gpu: Gpu, device: torch.device
) -> tuple[torch.Tensor | None, ...]:
    """Returns memory for the fp32 partial sums, and zeroed arrival counters. Both are None if no tile is split."""
    if not config.shares_tiles:
        return None, None
    allocate = torch.zeros if config.reduction_strategy == "atomic" else torch.empty
    count = workspace_slots(problem, config, gpu) * config.tile_m * config.tile_n
    on_gpu = device.type == "cuda"
    counters = arrival_counters(device, current_stream(device.index)) if on_gpu else zeroed_counters(device)
    return allocate(count, dtype=torch.float32, device=device), counters
