"""Calls the GPU's driver through ctypes, for what torch does not offer and Triton's launcher does too slowly."""

import ctypes
import threading
from ctypes import byref, c_int, c_uint64, c_void_p
from functools import cache, lru_cache
from struct import pack

import torch

from blocktune.kernels.gpus import KIB

TENSOR_MAP_BYTES = 128
_CONTEXT_ERRORS = (201, 400)  # CUDA_ERROR_INVALID_CONTEXT and CUDA_ERROR_INVALID_HANDLE
_DEPENDENT_LAUNCH = 6  # CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION
_L2_PROMOTION_128_BYTES = 2
# By an element's bytes. TMA only copies them, so unsigned integers stand for every type.
_ELEMENT_TYPES = {1: 0, 2: 1, 4: 2}
_UNIT_STRIDES = pack("2I", 1, 1)


class _Attribute(ctypes.Structure):
    _fields_ = (("id", c_int), ("value", c_uint64 * 8))


_DEPENDENT = _Attribute(_DEPENDENT_LAUNCH, (1,))


def launch_config(threads: int, shared_bytes: int, dependent: bool) -> tuple[bytes, bytes]:
    """Returns the parts of a CUlaunchConfig between its grid and its stream, and after the stream."""
    return pack("<4I4x", threads, 1, 1, shared_bytes), pack("<QI4x", ctypes.addressof(_DEPENDENT), dependent)


# A TMA descriptor's fields but its address: the rows, columns and row stride, an element's bytes, the box's rows and
# columns, and the swizzle. A plain tuple is the quickest to make and to hash.
TensorMapSpec = tuple[int, ...]


@cache
def cuda() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


class NoContextError(RuntimeError):
    """The thread has no current context, or not the one that the kernel is loaded in."""


def check(status: int) -> None:
    """Raises RuntimeError for a CUDA error code, as torch and Triton do."""
    if status:
        text = ctypes.c_char_p(b"unknown")
        cuda().cuGetErrorString(status, byref(text))
        raise (NoContextError if status in _CONTEXT_ERRORS else RuntimeError)(
            f"CUDA error {status}: {(text.value or b'unknown').decode()}"
        )


@cache
def context_of(device: int) -> c_void_p:
    """Returns the device's primary context, which is the one that torch uses."""
    context = c_void_p()
    check(cuda().cuDevicePrimaryCtxRetain(byref(context), device))
    return context


@lru_cache(maxsize=16384)
def tensor_map(address: int, spec: TensorMapSpec) -> bytes:
    """Encodes a TMA descriptor. It holds no reference to the memory, so it serves any tensor at that address."""
    rows, columns, row_stride, element_bytes, box_rows, box_columns, swizzle = spec
    row_bytes = row_stride * element_bytes
    # ctypes passes bytes as a pointer to them, and makes an array several times as slowly.
    sizes, strides, box = pack("2Q", columns, rows), pack("Q", row_bytes), pack("2I", box_columns, box_rows)
    with _encoding:
        status = cuda().cuTensorMapEncodeTiled(
            _ENCODED, _ELEMENT_TYPES[element_bytes], 2, c_void_p(address), sizes, strides, box, _UNIT_STRIDES,
            0, swizzle, _L2_PROMOTION_128_BYTES, 0,
        )  # fmt: skip
        check(status)
        # Drivers up to 13.1 may set this bit for a small tensor, and TMA can then fault past its end.
        if _driver_version() <= 13010 and (rows - 1) * row_bytes + (columns - 1) * element_bytes + 1 < 128 * KIB:
            _ENCODED[1] &= ~(1 << 21)
        return bytes(_ENCODED)


def aligned_words(count: int) -> "ctypes.Array[c_uint64]":
    """Returns zeroed 64-bit words, aligned as a tensor map must be."""
    buffer = ctypes.create_string_buffer(8 * count + TENSOR_MAP_BYTES)
    return (c_uint64 * count).from_buffer(buffer, -ctypes.addressof(buffer) % TENSOR_MAP_BYTES)


_ENCODED, _encoding = aligned_words(TENSOR_MAP_BYTES // 8), threading.Lock()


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
