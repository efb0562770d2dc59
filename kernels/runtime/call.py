"""Describes a kernel launch as data, so that one description serves both running and compiling ahead of time."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import torch
import triton.language as tl
from triton.compiler import CompiledKernel

from blocktune.kernels.runtime.cuda_driver import current_stream
from blocktune.kernels.runtime.launcher import KernelLauncher, can_launch_directly, launch_all


class LaunchRecord(NamedTuple):
    """What is needed to repeat a launch. It holds addresses, so it keeps no tensor alive."""

    launcher: KernelLauncher
    temporaries: dict[int, int]  # the bytes at each address
    counters: int | None


@dataclass(frozen=True)
class Call:
    """One launch of a Triton kernel. `options` holds keyword arguments: constants, `num_warps` and the like."""

    kernel: Any
    grid: tuple[int, ...]
    arguments: tuple[object, ...]
    options: dict[str, object] = field(default_factory=dict)

    def run(self) -> LaunchRecord | None:
        """Launches on the current device and stream."""
        self._call(warmup=False)
        return None

    def compile(self) -> CompiledKernel:
        return self._call(warmup=True)

    def _call(self, warmup: bool) -> CompiledKernel:
        return self.kernel.run(*self.arguments, grid=self.grid, warmup=warmup, **self.options)


@dataclass(frozen=True)
class DirectCall(Call):
    """A launch of one of blocktune's own kernels, which goes straight to NVIDIA's driver where it can.

    That path knows no clusters, no cooperative launches, and only fp32 scalars and two-dimensional descriptors.
    """

    # Among the arguments: memory that was allocated for this call and may hold anything, and split-K's counters.
    temporaries: tuple[torch.Tensor | None, ...] = ()
    counters: torch.Tensor | None = None

    def run(self) -> LaunchRecord | None:
        """Launches, and returns a record for repeating the launch, or None if Triton's launcher had to do it."""
        if not (record := self.prepare()):
            return super().run()
        launcher = record.launcher
        in_place = {address: address for address in launcher.addresses}
        launch_all([launcher], current_stream(launcher.kernel.device), in_place, True)
        return record

    def prepare(self) -> LaunchRecord | None:
        if not any(isinstance(argument, torch.Tensor) and argument.is_cuda for argument in self.arguments):
            return None
        device = torch.cuda.current_device()
        key = self.kernel.fn, device, *self.options.items(), *self._specialization()
        kernel = _binaries.get(key) or self.compile()
        if not (kernel and can_launch_directly(kernel, device)):
            return None
        _binaries[key] = kernel
        sizes = {each.data_ptr(): each.untyped_storage().nbytes() for each in self.temporaries if each is not None}
        counters = None if self.counters is None else self.counters.data_ptr()
        return LaunchRecord(KernelLauncher(kernel, self.arguments, self.grid, device), sizes, counters)

    def _specialization(self) -> list[object]:
        """Returns all that Triton's choice of a binary for NVIDIA can depend on, in a fraction of the time."""
        found: list[object] = []
        arguments: Any = self.arguments
        for at, is_constant in _specialized_parameters(self.kernel, len(arguments)):
            kind = type(value := arguments[at])
            if value is None or kind is Constants:
                found.append(value)
            elif is_constant:
                found += kind, value
            elif kind is int:
                found += value == 1, value % 16 == 0, value < 0, value.bit_length() // 32
            elif kind is torch.Tensor or isinstance(value, torch.Tensor):
                found += value.dtype, value.data_ptr() % 16 == 0
            elif hasattr(value, "block_shape"):
                found += kind, value.base.dtype, *value.block_shape, getattr(value, "layout", None)
            else:
                found += kind, None if kind is float else value
        return found

    def _call(self, warmup: bool) -> CompiledKernel:
        # Promotion must be one FMA, and Triton is dropping fusion as its default.
        return self.kernel.run(*self.arguments, grid=self.grid, warmup=warmup, enable_fp_fusion=True, **self.options)


_binaries: dict[tuple[object, ...], CompiledKernel] = {}


@cache
def _specialized_parameters(kernel: Any, count: int) -> list[tuple[int, bool]]:
    """Lists the positional parameters but numbers of a fixed type with no hints, and whether each is constexpr."""
    return [(p.num, p.is_constexpr) for p in kernel.params[:count] if not (p.do_not_specialize and p.annotation_type)]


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
