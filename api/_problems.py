"""Works out what a caller asks for: the operation, and its problems from shapes, files or a converted model."""

import logging
import pkgutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import blocktune
from blocktune._models import model_workloads
from blocktune.configs.paths import stored_operations
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gemm.op import ScaledMatmul
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.grouped.problem import MOE_DTYPES, GroupedProblem
from blocktune.kernels.operation import BUILT_IN, Operation, operation_named
from blocktune.kernels.vllm_experts.op import VLLM_EXPERTS
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.spaces.loader import without_repeats
from blocktune.spaces.workloads.experts import ExpertSources, require_expert_settings, typed_workloads
from blocktune.spaces.workloads.model_config import ModelSource
from blocktune.spaces.workloads.request import requested_workloads
from blocktune.spaces.workloads.shapes import Workload
from blocktune.spaces.workloads.token_counts import TokenCounts, parse_token_counts
from blocktune.spaces.yaml_file import load_table

if TYPE_CHECKING:
    from torch.nn import Module

log = logging.getLogger("blocktune")


def find_operation(op: Operation | str | None, target: str | None = None, needs_code: bool = True) -> Operation:
    """Takes an operation, its name, or where its code is, as FILE.py:NAME or MODULE:NAME."""
    if target is not None:
        if target != "vllm":
            raise InputError(f"target is {target!r}, expected vllm, whose results serve SGLang too.")
        if op is not None:
            raise InputError("target is given beside op, expected only one of them.")
        op = "vllm_gemm"
    if isinstance(op, str) and ":" not in op:
        require_choice("op", op, [stored.name for stored in stored_operations()])
        if needs_code and op not in BUILT_IN:
            raise InputError(f"Only the results of {op} are here, expected its code, given as FILE.py:NAME.")
        return operation_named(op)
    found = _imported(op) if isinstance(op, str) else op or operation_named()
    if not isinstance(found, Operation):
        raise InputError(f"op is {found!r}, expected an instance of blocktune.Operation.")
    if found.name in BUILT_IN and found is not operation_named(found.name):
        raise InputError(f"An operation is named {found.name}, expected a name that is not one of blocktune's own.")
    return found


def _imported(place: str) -> object:
    module, _, name = place.rpartition(":")
    if module.endswith(".py"):  # Workers get this process's path, and so find the module too.
        path = Path(module).expanduser().resolve()
        sys.path.insert(0, str(path.parent))
        module = path.stem
    try:
        return pkgutil.resolve_name(f"{module}:{name}")
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"Cannot load the operation {place}: {error}.") from error


def typed_problems(op: Operation, problems: Any) -> list[BaseProblem]:
    """Parses one problem or several, each a mapping of its fields or text such as "rows=64,columns=1000"."""
    listed = [problems] if isinstance(problems, str | Mapping) else list(problems)
    if not listed:
        raise InputError(f"No problem is given for {op.name}, expected one such as rows=64,columns=1000.")
    fields = [_fields(one) if isinstance(one, str) else one for one in listed]
    has_shapes = all(isinstance(one, Mapping) and one.keys() >= {"m", "n", "k"} for one in fields)
    if isinstance(op, ScaledMatmul) and not has_shapes:
        raise InputError(f"A problem of {op.name} lacks a size, expected m, n and k among its fields.")
    return list(dict.fromkeys(map(op.parse_problem, fields)))


def _fields(text: str) -> dict[str, Any]:
    pairs = [part.partition("=") for part in text.split(",")]
    if not all(name.strip() and value.strip() for name, _, value in pairs):
        raise InputError(f"The problem is {text!r}, expected fields such as rows=64,columns=1000.")
    return without_repeats((name.strip(), load_table(value)) for name, _, value in pairs)


def module_among(*sources: Any) -> "Module | None":
    """Returns the torch module among them, known by a method, since a search for shapes starts without torch."""
    return next((source for source in sources if hasattr(source, "named_modules")), None)


def asked_workloads(
    shapes: Any, dtype: str | None, task: str | None, *, model: ModelSource | None = None,
    experts: ExpertSources | None = None, tp: int | None = None, ep: int | None = None, m: TokenCounts | None = None,
    form: str | None = None, for_engine: bool = False, **settings: Any,
) -> list[Workload]:  # fmt: skip
    """Collects the workloads of shapes, of files, of a model's config and of expert layers, each once."""
    if model is None:
        unused = {"tp": tp, "form": form} | ({"m": m, "ep": ep} if experts is None else {})
        if stray := [name for name, value in unused.items() if value is not None]:
            owner = "a model" if stray[0] in ("tp", "form") else "a model or experts"
            raise InputError(f"{stray[0]} is given without {owner}, expected both or neither.")
    if experts is not None:
        if task is not None:
            raise InputError("experts is given beside a task, expected only shapes.")
        if model is None and isinstance(shapes, list | tuple) and not shapes:
            require_expert_settings(settings)
    # An engine takes the entry with the nearest m however far it is, so its experts get the dense layers' finer list.
    counts = None if m is None and not for_engine else parse_token_counts(m)

    def further(**given: Any) -> list[Workload]:
        typed = [] if experts is None else typed_workloads(experts, ep, counts, **given)
        if model is None:
            return typed
        return model_workloads(model, tp, counts, ep=ep, form=form, for_engine=for_engine, **given) + typed

    return requested_workloads(shapes, dtype, task, further=further, **settings)


def asked_problems(
    shapes: Any, dtype: str | None, task: str | None, *, model: Any = None, m: Any = None, for_engine: bool = False,
    **settings: Any,
) -> list[Problem]:  # fmt: skip
    """Returns the problems of `asked_workloads`. `shapes` or `model` may also be a converted torch module."""
    module = module_among(shapes, model)
    if module is None:
        workloads = asked_workloads(shapes, dtype, task, model=model, m=m, for_engine=for_engine, **settings)
        return [workload.problem() for workload in workloads]
    others = {"model": model} if module is shapes else {"shapes": shapes or None}
    for name, value in (others | {"task": task} | settings).items():
        if value is not None:
            raise InputError(f"{name} is given beside a torch module, expected only m, since its layers say the rest.")
    problems = blocktune.nn.model_problems.held_problems(module, m)
    own = {
        (MOE_DTYPES.get(dtype or "") if isinstance(each, GroupedProblem) else dtype, each.dtype) for each in problems
    }
    if dtype is not None and (wrong := {held for wanted, held in own if held != wanted}):
        raise InputError(f"dtype is {dtype!r}, expected none, since the model has layers of {min(wrong)}.")
    return problems


def engine_experts(grouped: Sequence[GroupedProblem], required: bool) -> list[ExpertsProblem]:
    """Returns the layers of the grouped GEMMs as vLLM runs them. Unless they are `required`, a fault only warns."""
    if not grouped:
        return []
    try:
        layers = [ExpertsProblem.of_layer(problem) for problem in grouped if problem.gathers]
        if not layers:
            raise InputError("no grouped problem gathers its rows, expected an expert layer's first GEMM.")
        VLLM_EXPERTS.require_installed()
    except InputError as error:
        if required:
            raise InputError(f"The experts cannot be tuned: {error}") from error
        log.warning("The experts are not tuned: %s", error)
        return []
    return layers


def follow_tables(*sources: Any) -> None:
    """Gives a model's weights the layouts that a search has chosen, since its configs serve only those."""
    if (module := module_among(*sources)) is not None:
        for layer in blocktune.nn.model_problems.converted_layers(module):
            layer._follow_tables()
