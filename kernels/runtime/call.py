"""Describes a kernel launch as data, so that one description serves both running and compiling ahead of time."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import torch
import triton.language as tl
from triton.compiler import CompiledKernel

from blocktune.kernels.runtime.cuda_driver import current_stream
from blocktune.kernels.runtime.launcher import KernelLauncher, can_launch_directly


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
        in_place = {address: address for address in record.launcher.addresses}
        record.launcher.launch(current_stream(torch.cuda.current_device()), in_place)
        return record

    def prepare(self) -> LaunchRecord | None:
        on_gpu = any(isinstance(argument, torch.Tensor) and argument.is_cuda for argument in self.arguments)
        kernel = self.compile() if on_gpu else None
        if not (kernel and can_launch_directly(kernel, device := torch.cuda.current_device())):
            return None
        sizes = {each.data_ptr(): each.untyped_storage().nbytes() for each in self.temporaries if each is not None}
        counters = None if self.counters is None else self.counters.data_ptr()
        return LaunchRecord(KernelLauncher(kernel, self.arguments, self.grid, device), sizes, counters)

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
