"""Turns what a user asks for, by shape, file or task, into a list of problems."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import out_dtype_name
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS, Problem
from blocktune.spaces.text_file import errors_in
from blocktune.spaces.workloads.files import read_shape_file
from blocktune.spaces.workloads.presets import TASKS
from blocktune.spaces.workloads.shapes import ShapeSource, Workload, parse_shape, shape_in

ShapeSources = ShapeSource | os.PathLike[str] | Iterable[ShapeSource | os.PathLike[str]]


def requested_problems(shapes: ShapeSources, dtype: str | None, task: str | None, **others: Any) -> list[Problem]:
    """Returns each requested problem once. The keywords are those of `requested_workloads`."""
    return [workload.problem() for workload in requested_workloads(shapes, dtype, task, **others)]


def requested_workloads(
    shapes: ShapeSources, dtype: str | None, task: str | None,
    *, further: Callable[..., list[Workload]] | None = None, **settings: Any,
) -> list[Workload]:  # fmt: skip
    """Collects typed shapes and files of shapes, applies the given settings, and drops repeats.

    A task fixes the dtype and the settings, and has shapes of its own. `further` takes the settings as keywords, and
    returns more workloads, such as a model's.
    """
    given = _given(settings | {"dtype": dtype}, task)
    workloads, added = list(_from_sources(shapes)), further(**given) if further else []
    if not workloads and not added and task is not None:
        workloads = [Workload("", shape) for shape in TASKS[task].timed_shapes]
    if not workloads and not added:
        raise InputError(
            "No shape is given, expected one such as 1024,1536,7168, a shape file, a model, experts or a task."
        )
    reason = "as given for all shapes" if task is None else f"for the task {task}"
    # A grouped problem is complete, so only a dtype can contradict it.
    only_dtype = {name: value for name, value in given.items() if name == "dtype"}
    distinct: dict[Problem, Workload] = {}
    for workload in [*(_with_settings(w, only_dtype if w.is_grouped else given, reason) for w in workloads), *added]:
        distinct.setdefault(workload.problem(), workload)
    return list(distinct.values())


def _given(settings: dict[str, Any], task: str | None) -> dict[str, Any]:
    """Returns the settings that apply to every shape: the given ones, and those that the task fixes."""
    for name in settings:
        require_choice("a problem's setting", name, PROBLEM_FIELDS[3:])
    given = {name: value for name, value in settings.items() if value is not None}
    if "out_dtype" in given:
        given["out_dtype"] = out_dtype_name(given["out_dtype"])
    if task is None:
        return given
    require_choice("task", task, TASKS)
    problem = Problem.create(2, 2, 2, TASKS[task].dtype, **TASKS[task].settings).as_dict()
    fixed = {name: value for name, value in problem.items() if name not in ("m", "n", "k", "batch")}
    return dict(_with_settings(Workload("", (2, 2, 2), given), fixed, f"for the task {task}").settings)


def _with_settings(workload: Workload, given: dict[str, Any], reason: str) -> Workload:
    for name, value in workload.settings.items():
        if value != given.get(name, value):
            with errors_in(workload.origin):
                raise InputError(f"{name} is {value!r}, expected {given[name]!r} {reason}.")
    return replace(workload, settings={**workload.settings, **given})


def _from_sources(shapes: ShapeSources) -> Iterator[Workload]:
    listed: list[Any] = list(shapes) if isinstance(shapes, Iterable) and not isinstance(shapes, str) else [shapes]
    is_one_shape = listed and not any(isinstance(shape, Iterable | os.PathLike) for shape in listed)
    sources: list[Any] = [shapes] if is_one_shape else listed
    for source in sources:
        if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
            yield from read_shape_file(source)
        else:
            yield Workload("", parse_shape(source))


def _names_a_file(text: str) -> bool:
    """Tells a file's name from a shape. A missing "shapes.csv" counts too, so that the error is about the file."""
    # Unlike Path.is_file, this does not raise for text that is too long to be a name.
    exists = os.path.isfile(text)  # noqa: PTH113
    return not shape_in(text) and (exists or Path(text).suffix.lower() in (".csv", ".tsv", ".yaml", ".yml"))
