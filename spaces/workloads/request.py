"""The problems that a user asks for: by shape, file, model or task."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import out_dtype_name
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS, Problem
from blocktune.spaces.workloads.files import read_shape_file
from blocktune.spaces.workloads.huggingface import TokenCounts, model_workloads
from blocktune.spaces.workloads.model_config import ModelSource
from blocktune.spaces.workloads.presets import FP4_DTYPES, OTHER_SHAPE_SETS, SHAPE_SETS, TASKS, Task, task_named  # noqa: F401 (programs import them from here)
from blocktune.spaces.workloads.shapes import ShapeSource, Workload, parse_shape, shape_in

ShapeSources = ShapeSource | os.PathLike[str] | Iterable[ShapeSource | os.PathLike[str]]


def problems_of(shapes: ShapeSource | Iterable[ShapeSource], dtype: str, **settings: Any) -> list[Problem]:
    """Any number of shapes, none too."""
    return requested_problems(listed, dtype, None, **settings) if (listed := _listed(shapes)) else []


def _listed(shapes: ShapeSources) -> list[Any]:
    listed: list[Any] = list(shapes) if isinstance(shapes, Iterable) and not isinstance(shapes, str) else [shapes]
    is_one_shape = listed and not any(isinstance(shape, Iterable | os.PathLike) for shape in listed)
    return [shapes] if is_one_shape else listed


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
    for_engine: bool = False,
    **settings: Any,
) -> list[Workload]:
    """Typed shapes, files of shapes and a model's layers, with the given settings. Of equal problems the first stays.

    A task fixes the dtype and the settings, and has shapes of its own. `for_engine` is that of `model_workloads`.
    """
    given = _given(settings | {"dtype": dtype}, task)
    workloads = list(_from_sources(shapes))
    if model is not None:
        workloads += model_workloads(model, tp, m, for_engine=for_engine, **given)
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
    problem = Problem.create(2, 2, 2, spec.dtype, **spec.settings).as_dict()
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
