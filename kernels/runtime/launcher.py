"""A compiled kernel with its parameters laid out for NVIDIA's driver, so that a launch only fills in addresses."""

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
from blocktune.kernels.runtime.cuda_driver import TENSOR_MAP_BYTES, LaunchConfig, Tiles, tiles_of

# Triton ends every kernel's parameters with pointers to two kinds of scratch memory that ours do not use.
_UNUSED_POINTERS = 2
_MAP_WORDS = TENSOR_MAP_BYTES // 8


class Place(NamedTuple):
    """A pointer, or with `tiles` a tensor map."""

    address: int
    tiles: Tiles | None = None


def parameters(kernel: CompiledKernel, arguments: Sequence[Any]) -> Iterator[Place | int]:
    """As the binary declares them. A number is its bits, of which a narrow parameter takes the low ones."""
    maps = iter(kernel.metadata.tensordesc_meta or ())
    for kind, value in zip(kernel.src.signature.values(), arguments, strict=False):
        if kind == "constexpr":
            continue
        if kind.startswith("tensordesc"):
            map = next(maps)
            tiles = tiles_of(
                tuple(value.shape), value.strides[0], map["elem_size"], tuple(map["block_size"]), map["swizzle"]
            )
            yield from (Place(value.base.data_ptr(), tiles), *value.shape, *value.strides)
        elif kind.startswith("*"):
            yield Place(value.data_ptr())
        else:
            yield int.from_bytes(struct.pack("f", value), "little") if kind == "fp32" else value
    yield from [0] * _UNUSED_POINTERS


def why_too_large(kernel: CompiledKernel, gpu: Gpu) -> str | None:
    """Returns the resource that the binary needs more of than the GPU has, or None if it fits."""
    about, chip = kernel.metadata, gpu.chip
    needs = {
        "bytes of shared memory": (about.shared, chip.shared_bytes),
        "columns of tensor memory": (getattr(about, "tmem_size", None) or 0, chip.tensor_memory_columns),
    }
    excess = (
        f"it needs {used} {unit}, and the GPU has {limit}" for unit, (used, limit) in needs.items() if used > limit
    )
    return next(excess, None)


def can_bind(kernel: CompiledKernel, device: int) -> bool:
    """Triton's own launcher takes the rest: AMD's cards, instrumented kernels, and its errors for too large a block."""
    about, gpu = kernel.metadata, gpu_at(device)
    return (
        gpu.chip.backend == "cuda"
        and is_tested(triton_version())  # Another might lay the parameters out differently.
        and not (about.instrumentation_mode or about.global_scratch_size or about.profile_scratch_size)
        and not why_too_large(kernel, gpu)
        and 32 * about.num_warps <= _loaded(kernel, device)[1]
    )


class BoundKernel:
    def __init__(self, kernel: CompiledKernel, arguments: Sequence[Any], grid: tuple[int, ...], device: int) -> None:
        about, values = kernel.metadata, list(parameters(kernel, arguments))
        self._function, self._context = _loaded(kernel, device)[0], driver.context_of(device)
        self._config = LaunchConfig.create(grid, 32 * about.num_warps, about.shared, about.launch_pdl)
        self._lock = threading.Lock()

        # The tensor maps come first, to keep their alignment, and then a word for each parameter.
        first = _MAP_WORDS * sum(isinstance(value, Place) and value.tiles is not None for value in values)
        words = driver.aligned_words(first + len(values))
        self._words, self._bytes = memoryview(words).cast("B").cast("Q"), memoryview(words).cast("B")
        self._pointers: list[tuple[int, int]] = []
        self._maps: list[tuple[slice, int, Tiles]] = []
        starts = []
        for word, value in enumerate(values, first):
            start = 8 * word
            if not isinstance(value, Place):
                words[word] = value
            elif value.tiles is None:
                self._pointers.append((word, value.address))
            else:
                start = TENSOR_MAP_BYTES * len(self._maps)
                self._maps.append((slice(start, start + TENSOR_MAP_BYTES), value.address, value.tiles))
            starts.append(ctypes.addressof(words) + start)
        self._launch = ctypes.byref(self._config), self._function, (ctypes.c_void_p * len(starts))(*starts), None
        self.addresses = {value.address for value in values if isinstance(value, Place)}

    def launch(self, stream: int, moved: Mapping[int, int]) -> None:
        """`moved` gives each of `addresses` the one to use in its place."""
        cuda = driver.cuda()
        # The thread may have another card's context, or none.
        cuda.cuCtxPushCurrent_v2(self._context)
        try:
            with self._lock:
                for word, address in self._pointers:
                    self._words[word] = moved[address]
                for span, address, tiles in self._maps:
                    self._bytes[span] = driver.tensor_map(moved[address], tiles)
                self._config.stream = stream
                driver.check(cuda.cuLaunchKernelEx(*self._launch))
        finally:
            cuda.cuCtxPopCurrent_v2(None)


@cache
def _loaded(kernel: CompiledKernel, device: int) -> tuple[ctypes.c_void_p, int]:
    """The function, and the most threads of a block. Triton's own loading would also build a launcher, with gcc."""
    with torch.cuda.device(device):
        load = triton.runtime.driver.active.utils.load_binary
        _, function, _, _, most_threads = load(kernel.name, kernel.kernel, kernel.metadata.shared, device)
    return ctypes.c_void_p(function), most_threads
