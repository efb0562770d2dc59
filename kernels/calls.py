"""A kernel launch as data, so that one description serves both running and compiling ahead."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import torch
import triton.language as tl
from triton.compiler import CompiledKernel

from blocktune.kernels.binding import Binding, can_bind
from blocktune.kernels.driver import current_stream


class Bound(NamedTuple):
    """What it takes to launch a call again. It holds addresses, so it keeps no tensor alive."""

    binding: Binding
    temporaries: dict[int, int]  # the bytes at each address
    counters: int | None


@dataclass(frozen=True)
class Call:
    kernel: Any
    grid: tuple[int, ...]
    arguments: tuple[object, ...]
    options: dict[str, object] = field(default_factory=dict)
    # Among the arguments: memory that was allocated for this call and may hold anything, and split-K's counters.
    temporaries: tuple[torch.Tensor | None, ...] = ()
    counters: torch.Tensor | None = None

    def run(self) -> Bound | None:
        """On the current device and stream."""
        if bound := self.bind():
            in_place = {address: address for address in bound.binding.addresses}
            bound.binding.launch(current_stream(torch.cuda.current_device()), in_place)
        else:
            self._call(warmup=False)
        return bound

    def bind(self) -> Bound | None:
        """None if it needs Triton's launcher, or its interpreter."""
        on_gpu = any(isinstance(argument, torch.Tensor) and argument.is_cuda for argument in self.arguments)
        if not (on_gpu and (kernel := self.compile()) and can_bind(kernel, device := torch.cuda.current_device())):
            return None
        sizes = {room.data_ptr(): room.untyped_storage().nbytes() for room in self.temporaries if room is not None}
        counters = None if self.counters is None else self.counters.data_ptr()
        return Bound(Binding(kernel, self.arguments, self.grid, device), sizes, counters)

    def compile(self) -> CompiledKernel:
        return self._call(warmup=True)

    def _call(self, warmup: bool) -> CompiledKernel:
        # Promotion must be one FMA, and Triton is dropping fusion as its default.
        return self.kernel.run(*self.arguments, grid=self.grid, warmup=warmup, enable_fp_fusion=True, **self.options)


class Constants(str):
    """A record of compile-time values, passed to a kernel as one argument.

    It is text, because Triton encodes a kernel's constants as JSON whenever a compile hook is set.
    """

    _record: object

    def __getattr__(self, name: str) -> Any:
        return getattr(self._record, name)


@cache
def constants(record: object) -> Constants:
    text = Constants(repr(record))
    # Plain Triton takes only fields that are constexpr themselves, which is how the named tuples declare theirs.
    text._record = type(record)(*map(tl.constexpr, record)) if isinstance(record, tuple) else record
    return text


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
