"""Launches a compiled kernel directly through NVIDIA's driver. Its parameters are packed once, but for addresses."""

import ctypes
import struct
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import torch
import triton
from triton.compiler import CompiledKernel

from blocktune.kernels.gpus import Gpu, gpu_at
from blocktune.kernels.runtime import cuda_driver as driver
from blocktune.kernels.runtime.compat import is_tested, triton_version
from blocktune.kernels.runtime.cuda_driver import TENSOR_MAP_BYTES, LaunchConfig, TensorMapSpec, tensor_map_spec

# Triton ends every kernel's parameters with pointers to two kinds of scratch memory that ours do not use.
_UNUSED_POINTERS = 2
_MAP_WORDS = TENSOR_MAP_BYTES // 8


class AddressParameter(NamedTuple):
    """A kernel parameter that holds an address: a pointer, or a tensor map if it has a `spec`."""

    address: int
    spec: TensorMapSpec | None = None


def parameters(kernel: CompiledKernel, arguments: Sequence[Any]) -> Iterator[AddressParameter | int]:
    """Yields the parameters in the binary's order. A number is its bits; a narrow parameter takes the low ones."""
    maps = iter(kernel.metadata.tensordesc_meta or ())
    for kind, value in zip(kernel.src.signature.values(), arguments, strict=False):
        if kind == "constexpr":
            continue
        if kind.startswith("tensordesc"):
            map = next(maps)
            spec = tensor_map_spec(
                tuple(value.shape), value.strides[0], map["elem_size"], tuple(map["block_size"]), map["swizzle"]
            )
            yield from (AddressParameter(value.base.data_ptr(), spec), *value.shape, *value.strides)
        elif kind.startswith("*"):
            yield AddressParameter(value.data_ptr())
        else:
            yield int.from_bytes(struct.pack("f", value), "little") if kind == "fp32" else value
    yield from [0] * _UNUSED_POINTERS


def why_too_large(kernel: CompiledKernel, gpu: Gpu) -> str | None:
    """Returns the resource that the binary needs more of than the GPU has, or None if it fits."""
    metadata, chip = kernel.metadata, gpu.chip
    needs = {
        "bytes of shared memory": (metadata.shared, chip.shared_bytes),
        "columns of tensor memory": (getattr(metadata, "tmem_size", None) or 0, chip.tensor_memory_columns),
    }
    excess = (f"it needs {used} {unit}, and the GPU has {has}" for unit, (used, has) in needs.items() if used > has)
    return next(excess, None)


def can_launch_directly(kernel: CompiledKernel, device: int) -> bool:
    """Is false for AMD GPUs, instrumented kernels and oversized blocks, which Triton's launcher takes or reports."""
    metadata, gpu = kernel.metadata, gpu_at(device)
    return (
        gpu.chip.backend == "cuda"
        and is_tested(triton_version())  # Another might lay the parameters out differently.
        and not (metadata.instrumentation_mode or metadata.global_scratch_size or metadata.profile_scratch_size)
        and not why_too_large(kernel, gpu)
        and 32 * metadata.num_warps <= _loaded(kernel, device)[1]
    )


class KernelLauncher:
    def __init__(self, kernel: CompiledKernel, arguments: Sequence[Any], grid: tuple[int, ...], device: int) -> None:
        metadata, values = kernel.metadata, list(parameters(kernel, arguments))
        self._function, self._context = _loaded(kernel, device)[0], driver.context_of(device)
        self._config = LaunchConfig.create(grid, 32 * metadata.num_warps, metadata.shared, metadata.launch_pdl)
        self._lock = threading.Lock()

        # The tensor maps come first, to keep their alignment, and then a word for each parameter.
        first = _MAP_WORDS * sum(isinstance(value, AddressParameter) and value.spec is not None for value in values)
        words = driver.aligned_words(first + len(values))
        self._words, self._bytes = memoryview(words).cast("B").cast("Q"), memoryview(words).cast("B")
        self._pointers: list[tuple[int, int]] = []
        self._maps: list[tuple[slice, int, TensorMapSpec]] = []
        starts = []
        for word, value in enumerate(values, first):
            start = 8 * word
            if not isinstance(value, AddressParameter):
                words[word] = value
            elif value.spec is None:
                self._pointers.append((word, value.address))
            else:
                start = TENSOR_MAP_BYTES * len(self._maps)
                self._maps.append((slice(start, start + TENSOR_MAP_BYTES), value.address, value.spec))
            starts.append(ctypes.addressof(words) + start)
        self._launch = ctypes.byref(self._config), self._function, (ctypes.c_void_p * len(starts))(*starts), None
        self.addresses = {value.address for value in values if isinstance(value, AddressParameter)}

    def launch(self, stream: int, relocated: Mapping[int, int]) -> None:
        """Launches on the stream. `relocated` maps each of `addresses` to the one to use in its place."""
        cuda = driver.cuda()
        # The thread may have another GPU's context, or none.
        cuda.cuCtxPushCurrent_v2(self._context)
        try:
            with self._lock:
                for word, address in self._pointers:
                    self._words[word] = relocated[address]
                for span, address, spec in self._maps:
                    self._bytes[span] = driver.tensor_map(relocated[address], spec)
                self._config.stream = stream
                driver.check(cuda.cuLaunchKernelEx(*self._launch))
        finally:
            cuda.cuCtxPopCurrent_v2(None)


@cache
def _loaded(kernel: CompiledKernel, device: int) -> tuple[ctypes.c_void_p, int]:
    """Returns the loaded function and its thread limit. Triton's own loading would also build a launcher with gcc."""
    with torch.cuda.device(device):
        load = triton.runtime.driver.active.utils.load_binary
        _, function, _, _, max_threads = load(kernel.name, kernel.kernel, kernel.metadata.shared, device)
    return ctypes.c_void_p(function), max_threads
