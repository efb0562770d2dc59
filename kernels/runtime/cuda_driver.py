"""Calls the GPU's driver through ctypes, for what torch does not offer and Triton's launcher does too slowly."""

import ctypes
from ctypes import byref, c_int, c_uint, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from functools import cache, lru_cache

import torch

from blocktune.kernels.gpus import KIB

TENSOR_MAP_BYTES = 128
_DEPENDENT_LAUNCH = 6  # CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION
_L2_PROMOTION_128_BYTES = 2
# By an element's bytes. TMA only copies them, so unsigned integers stand for every type.
_ELEMENT_TYPES = {1: 0, 2: 1, 4: 2}


class _Attribute(ctypes.Structure):
    _fields_ = (("id", c_int), ("value", c_uint64 * 8))


_DEPENDENT = _Attribute(_DEPENDENT_LAUNCH, (1,))


class LaunchConfig(ctypes.Structure):
    """The driver's CUlaunchConfig structure."""

    _fields_ = (
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared_bytes", c_uint),
        ("stream", c_void_p),
        ("attributes", c_void_p),
        ("attribute_count", c_uint),
    )

    @classmethod
    def create(cls, grid: tuple[int, ...], threads: int, shared_bytes: int, dependent: bool) -> "LaunchConfig":
        return cls((*grid, 1, 1)[:3], (threads, 1, 1), shared_bytes, None, ctypes.addressof(_DEPENDENT), int(dependent))


@dataclass(frozen=True, eq=False)
class TensorMapSpec:
    """A TMA descriptor's fields but its address. `tensor_map_spec` interns these, so they hash by identity."""

    shape: tuple[int, int]
    row_stride: int
    element_bytes: int
    box: tuple[int, int]
    swizzle: int


tensor_map_spec = lru_cache(maxsize=4096)(TensorMapSpec)


@cache
def cuda() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def check(status: int) -> None:
    """Raises RuntimeError for a CUDA error code, as torch and Triton do."""
    if status:
        text = ctypes.c_char_p(b"unknown")
        cuda().cuGetErrorString(status, byref(text))
        raise RuntimeError(f"CUDA error {status}: {(text.value or b'unknown').decode()}")


@cache
def context_of(device: int) -> c_void_p:
    """Returns the device's primary context, which is the one that torch uses."""
    context = c_void_p()
    check(cuda().cuDevicePrimaryCtxRetain(byref(context), device))
    return context


@lru_cache(maxsize=16384)
def tensor_map(address: int, spec: TensorMapSpec) -> bytes:
    """Encodes a TMA descriptor. It holds no reference to the memory, so it serves any tensor at that address."""
    (rows, columns), row_bytes = spec.shape, spec.row_stride * spec.element_bytes
    words = aligned_words(TENSOR_MAP_BYTES // 8)
    status = cuda().cuTensorMapEncodeTiled(
        words, _ELEMENT_TYPES[spec.element_bytes], 2, c_void_p(address), (c_uint64 * 2)(columns, rows),
        (c_uint64 * 1)(row_bytes), (c_uint32 * 2)(*spec.box[::-1]), (c_uint32 * 2)(1, 1),
        0, spec.swizzle, _L2_PROMOTION_128_BYTES, 0,
    )  # fmt: skip
    check(status)
    # Drivers up to 13.1 may set this bit for a small tensor, and TMA can then fault past its end.
    if _driver_version() <= 13010 and (rows - 1) * row_bytes + (columns - 1) * spec.element_bytes + 1 < 128 * KIB:
        words[1] &= ~(1 << 21)
    return bytes(words)


def aligned_words(count: int) -> "ctypes.Array[c_uint64]":
    """Returns zeroed 64-bit words, aligned as a tensor map must be."""
    buffer = ctypes.create_string_buffer(8 * count + TENSOR_MAP_BYTES)
    return (c_uint64 * count).from_buffer(buffer, -ctypes.addressof(buffer) % TENSOR_MAP_BYTES)


def current_stream(device: int) -> int:
    """Returns the raw stream as Inductor does. The public API builds an object, in several microseconds."""
    return torch._C._cuda_getCurrentRawStream(device)


def capture_id(stream: int) -> int:
    """Returns a number for the graph that the stream is being captured into, or 0. torch does not tell which."""
    if not stream:  # The default stream cannot be.
        return 0
    status, capture = c_int(), c_uint64()
    torch.cuda.check_error(_capture_info()(c_void_p(stream), byref(status), byref(capture), None, None, None))
    return capture.value + 1 if status.value else 0


@cache
def _capture_info() -> "ctypes._NamedFuncPointer":
    if torch.version.hip:
        # Found among torch's own dependencies, since the name of HIP's library differs between installations.
        return ctypes.CDLL(torch._C.__file__).hipStreamGetCaptureInfo_v2
    return cuda().cuStreamGetCaptureInfo_v2


@cache
def _driver_version() -> int:
    version = c_int()
    check(cuda().cuDriverGetVersion(byref(version)))
    return version.value
