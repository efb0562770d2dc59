"""Split-K's scratch memory, never shared between launches that may run at the same time."""

import ctypes
from functools import cache

import torch

from blocktune.kernels.config import Config
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.plan import scratch_slots
from blocktune.kernels.problem import Problem
from blocktune.kernels.rules import COUNTERS

# Kernels leave the counters at zero, so launches that follow one another on a stream share them. Graphs that were
# captured on one stream can be replayed on several at once, so each capture gets its own, and zeroes them itself.
_counters: dict[tuple[torch.device, int, bool], tuple[int, torch.Tensor]] = {}


def split_scratch(problem: Problem, config: Config, gpu: Gpu, device: torch.device) -> tuple[torch.Tensor | None, ...]:
    """Room for the partial sums, and zeroed arrival counters. Both are None if no tile is shared."""
    if not config.shares_tiles:
        return None, None
    allocate = torch.zeros if config.reduction_strategy == "atomic" else torch.empty
    count = scratch_slots(problem, config, gpu) * config.tile_m * config.tile_n
    return allocate(count, dtype=torch.float32, device=device), _arrival_counters(device)


def forget_counters() -> None:
    """The next launch that needs counters zeroes new ones."""
    _counters.clear()


def _arrival_counters(device: torch.device) -> torch.Tensor:
    if device.type != "cuda":
        return torch.zeros(COUNTERS, dtype=torch.int32, device=device)
    stream = torch.cuda.current_stream(device).cuda_stream
    capturing = torch.cuda.is_current_stream_capturing()
    key, capture = (device, stream, capturing), _capture_id(stream) if capturing else 0
    held = _counters.get(key)
    if held is None or held[0] != capture:
        held = _counters[key] = capture, torch.zeros(COUNTERS, dtype=torch.int32, device=device)
    return held[1]


def _capture_id(stream: int) -> int:
    status, capture = ctypes.c_int(), ctypes.c_uint64()
    error = _capture_info()(ctypes.c_void_p(stream), ctypes.byref(status), ctypes.byref(capture), None, None, None)
    torch.cuda.check_error(error)
    return capture.value


@cache
def _capture_info() -> "ctypes._NamedFuncPointer":
    """torch says whether a stream is capturing, but not which capture it is."""
    if torch.version.hip:
        return ctypes.CDLL("libamdhip64.so").hipStreamGetCaptureInfo_v2
    return ctypes.CDLL("libcuda.so.1").cuStreamGetCaptureInfo_v2
