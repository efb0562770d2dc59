"""Shapes to tune: as users type them, the benchmark's sets, and the leaderboard tasks'."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.problem import Problem

Shape = tuple[int, int, int]
ShapeSource = str | Sequence[int]

_SEPARATOR = r"\s*[,x×]\s*"
_SHAPE = re.compile(_SEPARATOR.join([r"([-+]?\d{1,20})"] * 3), re.IGNORECASE)


def parse_shape(shape: ShapeSource) -> Shape:
    """Three sizes, or "m,n,k" or "mxnxk". `Problem` checks the sizes themselves."""
    if isinstance(shape, str):
        if match := _SHAPE.fullmatch(unicodedata.normalize("NFKC", shape).strip("()[] \t\r\n")):
            return int(match[1]), int(match[2]), int(match[3])
    elif isinstance(shape, Iterable) and len(sizes := tuple(shape)) == 3:
        return sizes[0], sizes[1], sizes[2]
    raise InputError(f"The shape is {shape!r}, expected three whole numbers m,n,k such as 1024,1536,7168.")


def problems_of(shapes: ShapeSource | Iterable[ShapeSource], dtype: str, **settings: Any) -> list[Problem]:
    """One shape or many, each once, in the order given."""
    listed: list[Any] = list(shapes) if isinstance(shapes, Iterable) and not isinstance(shapes, str) else [shapes]
    if listed and not any(isinstance(shape, Iterable) for shape in listed):
        listed = [shapes]
    return list(dict.fromkeys(Problem.of(*parse_shape(shape), dtype, **settings) for shape in listed))


def _shapes(text: str) -> tuple[Shape, ...]:
    return tuple(map(parse_shape, text.split()))


def _crossed(ms: Iterable[int], weights: str) -> tuple[Shape, ...]:
    return tuple(parse_shape(f"{m},{weight}") for m in ms for weight in weights.split())


# Layers of DeepSeek-V3.
_PREFILL_WEIGHTS = "1536,7168 576,7168 3072,1536 4096,512 7168,2048 4608,7168 7168,2304 512,7168 7168,256"
_DECODE_WEIGHTS = "2112,7168 7168,2048 24576,1536"
SHAPE_SETS = {
    "prefill": _crossed((1024, 6144), _PREFILL_WEIGHTS),
    "mid": _crossed((256, 512, 2048), _DECODE_WEIGHTS),
    "decode": _crossed((16, 32, 64, 128), _DECODE_WEIGHTS),
}


@dataclass(frozen=True)
class Task:
    """A GPU MODE leaderboard task: the problem that its tuple amounts to, its shapes, and its tolerance."""

    dtype: str
    settings: dict[str, Any]
    test_shapes: tuple[Shape, ...]
    timed_shapes: tuple[Shape, ...]
    rtol: float
    atol: float


TASKS = {
    "fp8_mm": Task(
        "fp8",
        {"fnuz": True, "layout": "cc", "exact": True},
        _shapes(
            "64,64,128 64,1536,7168 64,3072,1536 64,576,7168 96,7168,256 96,7168,2048 96,4608,7168 128,7168,2304 "
            "128,512,7168 512,4096,512 512,1536,7168"
        ),
        SHAPE_SETS["prefill"],
        rtol=2e-2,
        atol=1e-3,
    ),
    "nvfp4_gemm": Task(
        "nvfp4",
        {},
        _shapes(
            "128,256,256 128,1536,7168 128,3072,1536 256,7168,256 256,7168,2048 2304,4608,7168 384,7168,2304 "
            "512,512,7168 512,4096,512 512,1536,7168"
        ),
        _shapes("128,7168,16384 128,4096,7168 128,7168,2048"),
        rtol=1e-3,
        atol=1e-3,
    ),
    "mxfp4_mm": Task(
        "mxfp4",
        {},
        _shapes("8,2112,7168 16,3072,1536 64,3072,1536 256,2880,512"),
        _shapes("4,2880,512 16,2112,7168 32,4096,512 32,2880,512 64,7168,2048 256,3072,1536"),
        rtol=1e-2,
        atol=1e-2,
    ),
}


def task_named(name: str) -> Task:
    require_choice("task", name, TASKS)
    return TASKS[name]


def requested_problems(
    shapes: ShapeSource | Iterable[ShapeSource], dtype: str | None, task: str | None, **settings: Any
) -> list[Problem]:
    """What a search was asked for. A task fixes the dtype and the settings, and has shapes of its own."""
    if task is None:
        problems = problems_of(shapes, "fp8" if dtype is None else dtype, **settings)
    else:
        spec = task_named(task)
        fixed = Problem.of(2, 2, 2, spec.dtype, **spec.settings).as_dict()
        for name, value in (settings | {"dtype": dtype}).items():
            if name != "batch" and value is not None and value != fixed.get(name, value):
                raise InputError(f"{name} is {value!r}, expected {fixed[name]!r} for the task {task}.")
        settings |= spec.settings
        problems = problems_of(shapes, spec.dtype, **settings) or problems_of(spec.timed_shapes, spec.dtype, **settings)
    if not problems:
        raise InputError("No shape is given, expected one such as 1024,1536,7168, or a task.")
    return problems
