"""The tensors of one multiplication, in the form that the launchers take."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import torch

from blocktune.kernels.formats import E2M1, E8M0, OUT_DTYPES, Format, ceil_div
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.plan import scratch_slots
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.runtime.cuda_driver import current_stream
from blocktune.kernels.runtime.workspace import arrival_counters, zeroed_counters
from blocktune.kernels.tensors import as_bytes, column_major, packing, torch_dtype

# Given a shape and a format, makes an operand's values or its scales.
Maker = Callable[[tuple[int, int, int], Format], torch.Tensor]


@dataclass(frozen=True, eq=False)
class Operands:
    """Each tensor has a batch dimension, and one-byte types are uint8: the problem says what the bytes mean."""

    problem: Problem
    a: torch.Tensor  # [batch, m, stored k], in the problem's layout
    b: torch.Tensor  # [batch, n, stored k] likewise, or [batch, panels, n, 128] if preshuffled
    a_scale: torch.Tensor | None
    b_scale: torch.Tensor | None
    out: torch.Tensor  # [batch, m, n], with n contiguous
    alpha: float | torch.Tensor = 1.0

    @classmethod
    def make(cls, problem: Problem, values: Maker, scales: Maker) -> "Operands":
        """New operands, with a plain weight, laid out as the problem says. Scales follow their operand's order."""

        def side(format: Format, rows: int, group: int, order: str) -> tuple[torch.Tensor, torch.Tensor | None]:
            arrange = column_major if order == "c" else torch.Tensor.contiguous
            stored = arrange(as_bytes(values((problem.batch, rows, problem.k // packing(format)), format)))
            if format.scale is None:
                return stored, None
            shape = (problem.batch, ceil_div(rows, group), ceil_div(problem.k, format.group_k))
            return stored, arrange(as_bytes(scales(shape, format)))

        a, a_scale = side(problem.a, problem.m, 1, problem.layout[0])
        b, b_scale = side(problem.b, problem.n, problem.group_n, problem.layout[1])
        out = a.new_empty((problem.batch, problem.m, problem.n), dtype=torch_dtype(OUT_DTYPES[problem.out_dtype]))
        return cls(problem, a, b, a_scale, b_scale, out)

    @classmethod
    def placeholder(cls, problem: Problem) -> "Operands":
        """Types, sizes and strides with no memory behind them: enough to compile for."""

        def values(shape: tuple[int, int, int], format: Format) -> torch.Tensor:
            return torch.empty(shape, dtype=torch_dtype(format.element), device="meta")

        def scales(shape: tuple[int, int, int], format: Format) -> torch.Tensor:
            return torch.empty(shape, dtype=torch_dtype(format.scale or format.element), device="meta")

        return cls.make(problem, values, scales)

    def with_weight_layout(self, layout: WeightLayout) -> "Operands":
        """These operands, whose weight is plain, with that weight prepared."""
        if not self.problem.prepared:
            return self
        weight = PreparedWeight.from_plain(self.b, self.b_scale, self.problem.dtype, layout)
        return replace(self, b=weight.values, b_scale=weight.scale)

    def with_a_scale_by_column(self) -> "Operands":
        return self if self.a_scale is None else replace(self, a_scale=column_major(self.a_scale))


def random_operands(problem: Problem, device: torch.device | str, seed: int = 0) -> Operands:
    """Values are normal, since zeros run faster than real data. Scales differ, so that a wrong one shows, but are
    within a few times of each other, so that no block of k is too small to be missed."""
    generator = torch.Generator(device).manual_seed(seed)

    def values(shape: tuple[int, int, int], format: Format) -> torch.Tensor:
        if format.element == E2M1:
            return torch.randint(256, shape, generator=generator, device=device, dtype=torch.uint8)
        return torch.randn(shape, generator=generator, device=device, dtype=torch.bfloat16).to(
            torch_dtype(format.element)
        )

    def scales(shape: tuple[int, int, int], format: Format) -> torch.Tensor:
        assert format.scale is not None
        if format.scale == E8M0:
            return torch.randint(124, 127, shape, generator=generator, device=device, dtype=torch.uint8)
        return torch.empty(shape, device=device).uniform_(0.125, 0.5, generator=generator).to(torch_dtype(format.scale))

    return Operands.make(problem, values, scales)


def alpha_arguments(alpha: float | torch.Tensor) -> tuple[float, torch.Tensor | None]:
    """The kernels multiply by a number, and by what a pointer holds if they are given one."""
    return (1.0, alpha) if isinstance(alpha, torch.Tensor) else (alpha, None)


def tma_rows(tensor: torch.Tensor) -> tuple[list[int], list[int]] | None:
    """The shape and strides of a tensor's rows as one matrix, or None if TMA cannot address them so."""
    width = tensor.shape[-1]
    outer = [(size, stride) for size, stride in zip(tensor.shape[:-1], tensor.stride()[:-1], strict=True) if size > 1]
    rows, row_stride = 1, outer[-1][1] if outer else width + -width % 16
    for size, stride in reversed(outer):
        if stride != rows * row_stride:
            return None
        rows *= size
    aligned = tensor.data_ptr() % 16 == 0 and row_stride * tensor.element_size() % 16 == 0
    return ([rows, width], [row_stride, 1]) if aligned and row_stride >= width and rows < 2**31 else None


def split_scratch(problem: Problem, config: Config, gpu: Gpu, device: torch.device) -> tuple[torch.Tensor | None, ...]:
    """Room for the partial sums, and zeroed arrival counters. Both are None if no tile is shared."""
    if not config.shares_tiles:
        return None, None
    allocate = torch.zeros if config.reduction_strategy == "atomic" else torch.empty
    count = scratch_slots(problem, config, gpu) * config.tile_m * config.tile_n
    counters = (
        arrival_counters(device, current_stream(device.index)) if device.type == "cuda" else zeroed_counters(device)
    )
    return allocate(count, dtype=torch.float32, device=device), counters
