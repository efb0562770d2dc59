"""Shapes to tune: the benchmark's sets, the leaderboard tasks', and all that a user asks for."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import out_dtype_name
from blocktune.kernels.problem import PROBLEM_FIELDS, Problem
from blocktune.spaces.models import ModelSource, TokenCounts, model_workloads
from blocktune.spaces.shape_file import read_shape_file
from blocktune.spaces.shapes import Shape, ShapeSource, Workload, parse_shape, shape_in

ShapeSources = ShapeSource | os.PathLike[str] | Iterable[ShapeSource | os.PathLike[str]]


def problems_of(shapes: ShapeSource | Iterable[ShapeSource], dtype: str, **settings: Any) -> list[Problem]:
    """One shape or many, each once, in the order given."""
    return list(dict.fromkeys(Problem.of(*parse_shape(shape), dtype, **settings) for shape in _listed(shapes)))


def _listed(shapes: ShapeSources) -> list[Any]:
    listed: list[Any] = list(shapes) if isinstance(shapes, Iterable) and not isinstance(shapes, str) else [shapes]
    is_one_shape = listed and not any(isinstance(shape, Iterable | os.PathLike) for shape in listed)
    return [shapes] if is_one_shape else listed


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


FP4_DTYPES = ("bf16xmxfp4", "bf16xnvfp4", "mxfp4", "nvfp4")
_FP4_SHAPES = (
    _shapes("16,7168,16384 4096,4096,7168") + TASKS["nvfp4_gemm"].timed_shapes + TASKS["mxfp4_mm"].timed_shapes
)
# The benchmark runs these only when they are named.
OTHER_SHAPE_SETS = {
    "qwen": _crossed((1, 48, 384, 3000), "10240,5120 5120,8192 51200,5120 5120,25600"),
    "fp4": tuple(sorted(_FP4_SHAPES)),
}


def task_named(name: str) -> Task:
    require_choice("task", name, TASKS)
    return TASKS[name]


def requested_problems(shapes: ShapeSources, dtype: str | None, task: str | None, **others: Any) -> list[Problem]:
    """What a search was asked for, each problem once. The keywords are those of `requested_workloads`."""
    return [workload.problem() for workload in requested_workloads(shapes, dtype, task, **others)]


def requested_workloads(
    shapes: ShapeSources,
    dtype: str | None,
    task: str | None,
    *,
    model: ModelSource | None = None,
    tp: int | None = None,
    m: TokenCounts | None = None,
    **settings: Any,
) -> list[Workload]:
    """Typed shapes, files of shapes and a model's layers, with the given settings. Of equal problems the first stays.

    A task fixes the dtype and the settings, and has shapes of its own.
    """
    given = _given(settings | {"dtype": dtype}, task)
    workloads = list(_from_sources(shapes))
    if model is not None:
        workloads += model_workloads(model, tp, m, **given)
    elif tp is not None or m is not None:
        raise InputError(f"{'m' if tp is None else 'tp'} is given without a model, expected both or neither.")
    if not workloads and task is not None:
        workloads = [Workload("", shape) for shape in TASKS[task].timed_shapes]
    if not workloads:
        raise InputError("No shape is given, expected one such as 1024,1536,7168, a shape file, a model or a task.")
    distinct: dict[Problem, Workload] = {}
    for workload in workloads:
        settled = _settled(workload, given, "as given for all shapes" if task is None else f"for the task {task}")
        distinct.setdefault(settled.problem(), settled)
    return list(distinct.values())


def _given(settings: dict[str, Any], task: str | None) -> dict[str, Any]:
    """The settings that hold for every shape."""
    for name in settings:
        require_choice("a problem's setting", name, PROBLEM_FIELDS[3:])
    given = {name: value for name, value in settings.items() if value is not None}
    if "out_dtype" in given:
        given["out_dtype"] = out_dtype_name(given["out_dtype"])
    if task is None:
        return given
    spec = task_named(task)
    problem = Problem.of(2, 2, 2, spec.dtype, **spec.settings).as_dict()
    fixed = {name: value for name, value in problem.items() if name not in ("m", "n", "k", "batch")}
    return dict(_settled(Workload("", (2, 2, 2), given), fixed, f"for the task {task}").settings)


def _settled(workload: Workload, given: dict[str, Any], reason: str) -> Workload:
    for name, value in workload.settings.items():
        if value != given.get(name, value):
            raise workload.error(f"{name} is {value!r}, expected {given[name]!r} {reason}.")
    return replace(workload, settings={**workload.settings, **given})


def _from_sources(shapes: ShapeSources) -> Iterator[Workload]:
    for source in _listed(shapes):
        if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
            yield from read_shape_file(source)
        else:
            yield Workload("", parse_shape(source))


def _names_a_file(text: str) -> bool:
    """A missing "shapes.csv" counts too, so that the error is about the file."""
    # Unlike Path.is_file, this does not raise for text that is too long to be a name.
    exists = os.path.isfile(text)  # noqa: PTH113
    return not shape_in(text) and (exists or Path(text).suffix.lower() in (".csv", ".tsv", ".yaml", ".yml"))
