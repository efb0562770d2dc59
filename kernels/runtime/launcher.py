"""Launches a compiled kernel directly through NVIDIA's driver. Its parameters are packed once, but for addresses."""

import ctypes
import struct
import threading
from collections.abc import Sequence
from functools import cache, partial
from itertools import islice
from operator import itemgetter
from typing import Any

import torch
import triton
from triton.compiler import CompiledKernel

from blocktune.kernels.gpus import Gpu, gpu_at
from blocktune.kernels.runtime import cuda_driver as driver
from blocktune.kernels.runtime.compat import is_tested, triton_version
from blocktune.kernels.runtime.cuda_driver import TENSOR_MAP_BYTES, tensor_map

# Triton ends every kernel's parameters with pointers to two kinds of scratch memory that ours do not use.
_UNUSED_POINTERS = (0, 0)
# What follows a descriptor's tensor map: two sizes and two strides.
_DESCRIPTOR_WORDS = 4
_CONFIG_BYTES = 56


class ParameterLayout:
    """Says where a binary's parameters lie in a buffer. Each takes a word, and a narrow one reads its low bytes.

    The launch config comes first, then the numbers, each descriptor's sizes and strides, the pointers and the maps.
    """

    def __init__(self, kernel: CompiledKernel) -> None:
        types = list(kernel.src.signature.values())
        # These three hold positions among the call's arguments.
        self.descriptors = [at for at, kind in enumerate(types) if kind.startswith("tensordesc")]
        self.pointers = [at for at, kind in enumerate(types) if kind.startswith("*")]
        others = {*self.descriptors, *self.pointers}
        self.numbers = [at for at, kind in enumerate(types) if kind != "constexpr" and at not in others]
        metadata = kernel.metadata.tensordesc_meta or ()
        self.boxes = [(each["elem_size"], *each["block_size"], each["swizzle"]) for each in metadata]

        codes = ["f4x" if types[at] == "fp32" else "Q" if types[at] == "u64" else "q" for at in self.numbers]
        codes += "q" * _DESCRIPTOR_WORDS * len(self.descriptors)
        first_pointer, pointers = _CONFIG_BYTES + 8 * len(codes), len(self.pointers) + len(_UNUSED_POINTERS)
        padding = -(first_pointer + 8 * pointers) % TENSOR_MAP_BYTES
        first_map, maps = first_pointer + 8 * pointers + padding, f"{TENSOR_MAP_BYTES}s" * len(self.descriptors)
        # The stream lies between the two runs of bytes that stay the same when a launch is repeated.
        self.head, self.middle = struct.Struct("<3I20s"), struct.Struct("".join(["<16s", *codes]))
        self.whole = struct.Struct(f"<{self.head.size}sQ{self.middle.size}s{pointers}Q{padding}x{maps}")

        words = (("number", offset) for offset in range(_CONFIG_BYTES, first_pointer, 8))
        places = {at: [next(words)] for at in self.numbers}
        places |= {at: [("pointer", first_pointer + 8 * index)] for index, at in enumerate(self.pointers)}
        for index, at in enumerate(self.descriptors):
            places[at] = [("map", first_map + TENSOR_MAP_BYTES * index), *islice(words, _DESCRIPTOR_WORDS)]
        # Each parameter's kind and offset, in the binary's order.
        self.places = [place for at in sorted(places) for place in places[at]]
        self.places += [("pointer", first_pointer + 8 * index) for index in range(len(self.pointers), pointers)]


def why_too_large(kernel: CompiledKernel, gpu: Gpu) -> str | None:
    """Returns the resource that the binary needs more of than the GPU has, or None if it fits."""
    metadata, chip = kernel.metadata, gpu.chip
    needs = {
        "bytes of shared memory": (metadata.shared, chip.shared_bytes),
        "columns of tensor memory": (getattr(metadata, "tmem_size", None) or 0, chip.tensor_memory_columns),
    }
    excess = (f"it needs {used} {unit}, and the GPU has {has}" for unit, (used, has) in needs.items() if used > has)
    return next(excess, None)


@cache
def can_launch_directly(kernel: CompiledKernel, device: int) -> bool:
    """Is false for AMD GPUs, instrumented kernels and oversized blocks, which Triton's launcher takes or reports."""
    metadata, gpu = kernel.metadata, gpu_at(device)
    return (
        gpu.chip.backend == "cuda"
        and is_tested(triton_version())  # Another might lay the parameters out differently.
        and not (metadata.instrumentation_mode or metadata.global_scratch_size or metadata.profile_scratch_size)
        and not why_too_large(kernel, gpu)
        and 32 * metadata.num_warps <= _loaded(kernel, device).max_threads
    )


class _LoadedKernel:
    """A binary in the driver, with one buffer for the parameters of all its launches. The driver copies them."""

    def __init__(self, kernel: CompiledKernel, device: int) -> None:
        self.device, metadata = device, kernel.metadata
        with torch.cuda.device(device):  # Triton's own loading would also build a launcher with gcc.
            load = triton.runtime.driver.active.utils.load_binary
            _, function, _, _, self.max_threads = load(kernel.name, kernel.kernel, metadata.shared, device)
        self.layout, self.context, self.lock = ParameterLayout(kernel), driver.context_of(device), threading.Lock()
        self.config = driver.launch_config(32 * metadata.num_warps, metadata.shared, metadata.launch_pdl)
        buffer = driver.aligned_words(self.layout.whole.size // 8)
        starts = [ctypes.addressof(buffer) + offset for _, offset in self.layout.places]
        parameters = (ctypes.c_void_p * len(starts))(*starts)
        self.fill = partial(self.layout.whole.pack_into, memoryview(buffer).cast("B"), 0)
        self.launch = partial(driver.cuda().cuLaunchKernelEx, buffer, ctypes.c_void_p(function), parameters, None)


_loaded = cache(_LoadedKernel)


class KernelLauncher:
    """One launch of a binary, which can be repeated with other addresses."""

    __slots__ = ("addresses", "head", "kernel", "maps", "middle", "pointers")

    def __init__(self, kernel: CompiledKernel, arguments: Sequence[Any], grid: tuple[int, ...], device: int) -> None:
        self.kernel = _loaded(kernel, device)
        layout, config = self.kernel.layout, self.kernel.config
        numbers, maps = [arguments[at] for at in layout.numbers], []
        addresses = [arguments[at].data_ptr() for at in layout.pointers]
        self.pointers = itemgetter(*addresses, *_UNUSED_POINTERS)
        for at, box in zip(layout.descriptors, layout.boxes, strict=True):
            descriptor = arguments[at]
            numbers += *descriptor.shape, *descriptor.strides
            addresses.append(descriptor.base.data_ptr())
            maps.append((addresses[-1], (*descriptor.shape, descriptor.strides[0], *box)))
        self.addresses, self.maps = tuple(addresses), tuple(maps)
        self.head, self.middle = (
            layout.head.pack(*(*grid, 1, 1)[:3], config[0]),
            layout.middle.pack(config[1], *numbers),
        )


def launch_all(launchers: Sequence[KernelLauncher], stream: int, relocated: dict[int, int], is_current: bool) -> None:
    """Launches on a stream of one GPU. `relocated` maps each of their `addresses` to the one to use in its place.

    `is_current` says that the GPU is torch's current one. The thread then has its context, or none yet.
    """
    relocated[0] = 0
    if is_current:
        try:
            return _launch_each(launchers, stream, relocated)
        except driver.NoContextError:  # The first call of the driver finds that, so nothing has been launched.
            pass
    driver.cuda().cuCtxPushCurrent_v2(launchers[0].kernel.context)
    try:
        return _launch_each(launchers, stream, relocated)
    finally:
        driver.cuda().cuCtxPopCurrent_v2(None)


def _launch_each(launchers: Sequence[KernelLauncher], stream: int, relocated: dict[int, int]) -> None:
    for launcher in launchers:
        kernel, maps = (
            launcher.kernel,
            launcher.maps and [tensor_map(relocated[at], spec) for at, spec in launcher.maps],
        )
        with kernel.lock:
            kernel.fill(launcher.head, stream, launcher.middle, *launcher.pointers(relocated), *maps)
            if status := kernel.launch():
                driver.check(status)
