"""The tensors of one multiplication, in the form that the launchers take."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import torch

from blocktune.kernels.config import WeightLayout
from blocktune.kernels.formats import OUT_DTYPES, Format
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.problem import Problem, ceil_div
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
        weight = PreparedWeight.of(self.b, self.b_scale, self.problem.dtype, layout)
        return replace(self, b=weight.values, b_scale=weight.scale)

    def with_a_scale_by_column(self) -> "Operands":
        return self if self.a_scale is None else replace(self, a_scale=column_major(self.a_scale))

    @property
    def tensors(self) -> tuple[torch.Tensor | None, ...]:
        return self.a, self.b, self.a_scale, self.b_scale, self.out

    @property
    def addresses(self) -> list[int]:
        return [tensor.data_ptr() for tensor in self.tensors if tensor is not None]

    def clone(self) -> "Operands":
        tensors = {name: value.clone() for name, value in vars(self).items() if isinstance(value, torch.Tensor)}
        return replace(self, **tensors)  # type: ignore[arg-type]
