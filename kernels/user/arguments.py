"""Saves the arguments of a call, and makes copies of them that keep their strides, alignment and shared memory."""

import copy
import io
import pickle
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import MIB
from blocktune.kernels.runtime.pickling import KernelPickler

# Each copy of a storage lies between this many random bytes on either side, in which a stray write shows.
GUARD_BYTES = MIB
ALIGNMENT = 256


class View(NamedTuple):
    """A tensor among the arguments, as a part of a buffer. A buffer is a storage with its guard bytes."""

    name: str
    buffer: int
    dtype: torch.dtype
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int  # in bytes, from the buffer's start

    def tensor(self, buffer: torch.Tensor) -> torch.Tensor:
        return buffer.view(self.dtype).as_strided(self.shape, self.strides, self.offset // self.dtype.itemsize)

    def as_bytes(self, buffer: torch.Tensor) -> torch.Tensor:
        """Returns its part of the buffer as it is, with a last dimension for the bytes of an element."""
        size = self.dtype.itemsize
        return buffer.as_strided((*self.shape, size), (*(size * stride for stride in self.strides), 1), self.offset)


def map_tensors(value: Any, change: Callable[[torch.Tensor], Any]) -> Any:
    """Returns a kernel's argument with each tensor changed, in tuples, descriptors and `reinterpret` too."""
    if isinstance(value, torch.Tensor):
        return change(value)
    if isinstance(value, tuple):
        items = [map_tensors(item, change) for item in value]
        return value._make(items) if hasattr(value, "_make") else type(value)(items)
    if isinstance(base := getattr(value, "base", None), torch.Tensor) and hasattr(value, "__dict__"):
        changed = copy.copy(value)
        # A config's hook may edit a descriptor's block shape in place.
        vars(changed).update({name: list(part) for name, part in vars(value).items() if isinstance(part, list)})
        vars(changed).update({name: change(base) for name, part in vars(value).items() if part is base})
        return changed
    return value


def tensors_in(value: Any) -> list[torch.Tensor]:
    found: list[torch.Tensor] = []
    map_tensors(value, lambda tensor: found.append(tensor) or tensor)  # type: ignore[func-returns-value]
    return found


class SavedArguments(NamedTuple):
    """Any value that holds tensors, with their storages in files."""

    pickled: bytes
    views: list[View]
    spans: list[slice]  # of each storage in its buffer
    named: dict[str, list[int]]  # the views in each argument

    def empty_buffers(self, device: str) -> list[torch.Tensor]:
        sizes = (span.stop + -span.stop % ALIGNMENT + GUARD_BYTES for span in self.spans)
        return [torch.empty(size, dtype=torch.uint8, device=device) for size in sizes]

    def load_buffers(self, folder: Path, device: str) -> list[torch.Tensor]:
        self.fill_guards(buffers := self.empty_buffers(device))
        for number, (buffer, span) in enumerate(zip(buffers, self.spans, strict=True)):
            buffer[span] = torch.load(folder / f"storage-{number}", mmap=True)
        return buffers

    def fill_guards(self, buffers: Sequence[torch.Tensor]) -> None:
        generator = torch.Generator(buffers[0].device).manual_seed(secrets.randbits(63))
        for buffer, span in zip(buffers, self.spans, strict=True):
            for guard in buffer[: span.start], buffer[span.stop :]:
                guard.random_(generator=generator)

    def value_in(self, buffers: Sequence[torch.Tensor]) -> Any:
        """Returns the value with its tensors in these buffers."""
        tensors = [view.tensor(buffers[view.buffer]) for view in self.views]

        class Unpickler(pickle.Unpickler):
            persistent_load = staticmethod(tensors.__getitem__)

        return Unpickler(io.BytesIO(self.pickled)).load()


def save_arguments(folder: Path, arguments: dict[str, Any], others: object) -> tuple[SavedArguments, list[Any]]:
    """Saves `(arguments, others)`, and also returns the storages in the order of their buffers."""
    views: list[View] = []
    spans: list[slice] = []
    storages: dict[object, Any] = {}

    def number_of(tensor: torch.Tensor, name: str) -> int:
        storage = tensor.untyped_storage()
        if (key := (tensor.device, storage.data_ptr(), storage.nbytes())) not in storages:
            # All of it, since a kernel may read past the view that gives it a pointer.
            torch.save(bytes_of(storage).cpu(), folder / f"storage-{len(storages)}")
            start = GUARD_BYTES + storage.data_ptr() % ALIGNMENT
            storages[key] = storage
            spans.append(slice(start, start + storage.nbytes()))
        buffer = list(storages).index(key)
        offset = spans[buffer].start + int(tensor.storage_offset()) * tensor.element_size()
        view = View(name, buffer, tensor.dtype, tuple(tensor.shape), tensor.stride(), offset)
        if not (same := [number for number, known in enumerate(views) if known[1:] == view[1:]]):
            views.append(view)
        return same[0] if same else len(views) - 1

    class Pickler(KernelPickler):
        def persistent_id(self, value: Any) -> int | None:
            return number_of(value, "a tensor of a hook") if isinstance(value, torch.Tensor) else None

    named = {name: [number_of(tensor, name) for tensor in tensors_in(value)] for name, value in arguments.items()}
    try:
        Pickler(stream := io.BytesIO()).dump((arguments, others))
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"An argument, a pre_hook or a post_hook cannot be sent to a worker: {error}.") from error
    return SavedArguments(stream.getvalue(), views, spans, named), list(storages.values())


def bytes_of(storage: Any) -> torch.Tensor:
    return torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)
