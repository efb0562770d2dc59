"""Repeats launches on other tensors of the same shapes, strides, types and alignment, with no more checks or plans."""

from collections.abc import Sequence

import torch

from blocktune.kernels.runtime.call import Bound
from blocktune.kernels.runtime.cuda_driver import current_stream
from blocktune.kernels.runtime.workspace import arrival_counters

MAX_CACHED_LAUNCHES = 4096


class CachedLaunch:
    def __init__(self, launches: Sequence[Bound], addresses: list[int], device: torch.device) -> None:
        self._bindings, self._addresses, self._device = [launch.binding for launch in launches], addresses, device
        self._temporaries = [temporary for launch in launches for temporary in launch.temporaries.items()]
        self._counters = launches[-1].counters

    @classmethod
    def from_launches(
        cls, launches: Sequence[Bound | None], tensors: Sequence[torch.Tensor | None]
    ) -> "CachedLaunch | None":
        """None unless they used only these tensors and their own scratch memory, and no copy that torch made."""
        bound, given = [launch for launch in launches if launch], [tensor for tensor in tensors if tensor is not None]
        if not bound or len(bound) < len(launches) or not all(tensor.is_cuda for tensor in given):
            return None
        addresses = [tensor.data_ptr() for tensor in given]
        scratch = {address for launch in bound for address in (*launch.temporaries, launch.counters)}
        used = {address for launch in bound for address in launch.binding.addresses}
        # Two tensors at one address cannot be told apart.
        if len(set(addresses)) < len(addresses) or not used <= {*addresses, *scratch}:
            return None
        return cls(bound, addresses, given[0].device)

    def run(self, addresses: Sequence[int]) -> None:
        """On the tensors at these addresses, in the order of the first ones."""
        moved, stream, held = dict(zip(self._addresses, addresses)), current_stream(self._device.index), []  # noqa: B905
        for address, size in self._temporaries:
            held.append(torch.empty(size, dtype=torch.uint8, device=self._device))
            moved[address] = held[-1].data_ptr()
        if self._counters:
            held.append(arrival_counters(self._device, stream))
            moved[self._counters] = held[-1].data_ptr()
        for binding in self._bindings:
            binding.launch(stream, moved)


def describe(*tensors: torch.Tensor | None) -> tuple[list[object], list[int]]:
    """All that a check or a launch can depend on, apart from their addresses; and those."""
    forms: list[object] = []
    addresses = []
    for tensor in tensors:
        if tensor is None:
            forms.append(None)
        else:
            addresses.append(address := tensor.data_ptr())
            forms += tensor.shape, tensor.stride(), tensor.dtype, tensor.device, address % 16
    return forms, addresses


def remember(known: dict[tuple[object, ...], object], key: tuple[object, ...], value: object) -> None:
    """A full cache starts anew, which needs no lock and no bookkeeping on a hit."""
    if len(known) >= MAX_CACHED_LAUNCHES:
        known.clear()
    known[key] = value
