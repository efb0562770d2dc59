"""Repeats launches on other tensors of the same shapes, strides, types and alignment, skipping checks and planning."""

from collections.abc import Sequence
from typing import Any

import torch

from blocktune.kernels.runtime.call import LaunchRecord
from blocktune.kernels.runtime.cuda_driver import current_stream
from blocktune.kernels.runtime.launcher import launch_all
from blocktune.kernels.runtime.workspace import arrival_counters

MAX_CACHED_LAUNCHES = 4096
Form = tuple[tuple[int, ...], tuple[int, ...], torch.dtype]  # a shape, its strides and a type
_empty_strided = torch._C._dynamo.guards._empty_strided_cuda  # type: ignore[attr-defined]
_current_device: Any = getattr(torch._C, "_cuda_getDevice", None)  # A build for the CPU has none.


class CachedLaunch:
    __slots__ = ("_addresses", "_counters", "_device", "_index", "_launchers", "_offsets", "_temporary_bytes")

    def __init__(self, launches: Sequence[LaunchRecord], addresses: list[int], device: torch.device) -> None:
        self._launchers, self._addresses = [launch.launcher for launch in launches], tuple(addresses)
        self._device, self._index, self._counters = device, device.index, None
        # All temporaries share one allocation, each at an offset that is aligned as torch would align it.
        self._offsets: dict[int, int] = {}
        self._temporary_bytes = 0
        for launch in launches:
            self._counters = self._counters or launch.counters
            for address, size in launch.temporaries.items():
                self._offsets[address] = self._temporary_bytes
                self._temporary_bytes += size + -size % 512

    @classmethod
    def from_launches(
        cls, launches: Sequence[LaunchRecord | None], tensors: Sequence[torch.Tensor | None]
    ) -> "CachedLaunch | None":
        """Returns None unless the launches used only these tensors and their workspace, and no copy by torch."""
        records, given = [launch for launch in launches if launch], [tensor for tensor in tensors if tensor is not None]
        if not records or len(records) < len(launches) or not all(tensor.is_cuda for tensor in given):
            return None
        addresses = [tensor.data_ptr() for tensor in given]
        workspace = {address for launch in records for address in (*launch.temporaries, launch.counters)}
        used = {address for launch in records for address in launch.launcher.addresses}
        # Two tensors at one address cannot be told apart.
        if len(set(addresses)) < len(addresses) or not used <= {*addresses, *workspace}:
            return None
        return cls(records, addresses, given[0].device)

    def run(self, addresses: Sequence[int]) -> None:
        """Launches again on the tensors at these addresses, given in the order of the original tensors."""
        relocated, stream = dict(zip(self._addresses, addresses)), current_stream(self._index)  # noqa: B905
        is_current = _current_device() == self._index
        if self._counters:
            counters = arrival_counters(self._device, stream)
            relocated[self._counters] = counters.data_ptr()
        if not self._offsets:
            launch_all(self._launchers, stream, relocated, is_current)
            return
        # Memory from torch's allocator, without the microseconds for a tensor around it.
        if is_current:
            start = torch._C._cuda_cudaCachingAllocator_raw_alloc(self._temporary_bytes, stream)
        else:
            start = torch.cuda.caching_allocator_alloc(self._temporary_bytes, self._index, stream)
        try:
            for address, offset in self._offsets.items():
                relocated[address] = start + offset
            launch_all(self._launchers, stream, relocated, is_current)
        finally:
            torch._C._cuda_cudaCachingAllocator_raw_delete(start)

    def allocate(self, form: Form) -> torch.Tensor:
        """Makes a tensor for a result. It goes past torch's dispatcher where it can, as Inductor's code does."""
        if _current_device() == self._index:
            return _empty_strided(*form)
        return torch.empty_strided(form[0], form[1], dtype=form[2], device=self._device)


def form_of(tensor: torch.Tensor) -> Form:
    return tuple(tensor.shape), tensor.stride(), tensor.dtype


def signature_of(*tensors: torch.Tensor | None) -> tuple[list[object], list[int]]:
    """Returns a cache key with all that a check or a launch can depend on, and the tensors' addresses."""
    signature: list[object] = []
    addresses = []
    for tensor in tensors:
        if tensor is None:
            signature.append(None)
        else:
            addresses.append(address := tensor.data_ptr())
            signature += tensor.shape, tensor.stride(), tensor.dtype, tensor.device, address % 16
    return signature, addresses


def add_to_cache(cache: dict[tuple[object, ...], object], key: tuple[object, ...], value: object) -> None:
    """Adds an entry. A full cache is cleared, so that a hit needs no lock and no bookkeeping."""
    if len(cache) >= MAX_CACHED_LAUNCHES:
        cache.clear()
    cache[key] = value
