"""Lists the problems that a Hugging Face model runs: in a serving engine, or once `convert` has converted it."""

import logging
import re
from typing import Any

import blocktune
from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.grouped.problem import MOE_DTYPES, GroupedProblem
from blocktune.spaces.workloads.checkpoint import Checkpoint, Settings
from blocktune.spaces.workloads.experts import WEIGHT_SETTINGS
from blocktune.spaces.workloads.huggingface import engine_workloads
from blocktune.spaces.workloads.model_config import ModelSource
from blocktune.spaces.workloads.shapes import Workload, grouped_workload
from blocktune.spaces.workloads.token_counts import TokenCounts

log = logging.getLogger("blocktune")

ENGINE, CONVERTED, BOTH = FORMS = "engine", "converted", "both"
_ONE_GPU = ("tp", 1), ("ep", 1)


def model_workloads(
    model: ModelSource, tp: int | None = None, m: TokenCounts | None = None,
    *, ep: int | None = None, form: str | None = None, for_engine: bool = False, **given: Any,
) -> list[Workload]:  # fmt: skip
    """Returns the model's workloads in one form or both. The settings in `given` replace the checkpoint's.

    A converted model is whole and has its own settings. So by default it is listed unless something else is given.
    """
    others = {"tp": tp, "ep": ep, "target": for_engine or None, **given, "dtype": None}
    obstacle = next((name for name, value in others.items() if value is not None), None)
    if form is not None:
        require_choice("form", form, FORMS)
        # One GPU is what a converted model has.
        stray = [name for name, value in others.items() if value is not None and (name, value) not in _ONE_GPU]
        if form != ENGINE and stray:
            raise InputError(f"{stray[0]} is given beside the form {form}, expected it only for the form {ENGINE}.")
    checkpoint = Checkpoint(model, **given)
    if checkpoint.module is None and form in (CONVERTED, BOTH):
        raise InputError(f"form is {form!r}, expected {ENGINE}, unless transformers is installed and knows the model.")
    if checkpoint.module is None and not (form or obstacle):
        log.warning("Only an engine's layers are listed. A converted model's need a transformers that can build it.")
    form = form or (ENGINE if obstacle or checkpoint.module is None else BOTH)
    # Listing the engine's layers also checks that the model has some to tune.
    workloads = engine_workloads(checkpoint, tp, ep, m, for_engine=for_engine)
    if form == ENGINE:
        return workloads
    converted = _converted_workloads(checkpoint, m)
    if form == CONVERTED and not converted:
        raise InputError(f"In {checkpoint.origin}, convert leaves every layer alone, expected one to tune.")
    return converted if form == CONVERTED else workloads + converted


def _converted_workloads(checkpoint: Checkpoint, m: TokenCounts | None) -> list[Workload]:
    """Converts the model on the meta device, so that the problems are `convert`'s own."""
    from blocktune.spaces.workloads.meta_model import decoder_blocks

    model = checkpoint.module
    assert model is not None
    blocks, names = list(decoder_blocks(model)), dict[Settings | None, list[str]]()
    for weight, settings in checkpoint.settings.items():
        names.setdefault(settings, []).append(f"{blocks[weight.block]}.{weight.path}")
    formats, converted = {}, False
    for settings in (settings for settings in names if settings is not None):
        dtype = dict(settings).get("dtype", "fp8")
        formats[dtype] = dict(settings)
        others = "|".join(re.escape(name) for other in names if other != settings for name in names[other])
        skip = [f"re:({others})(\\.|$)"] if others else []
        converted |= bool(blocktune.nn.convert(model, dtype, skip=skip).converted)
    problems = blocktune.nn.model_problems.held_problems(model, m) if converted else []
    routed = {MOE_DTYPES[dtype]: stored for dtype, stored in formats.items() if dtype in MOE_DTYPES}
    return [
        _workload(problem, (routed if isinstance(problem, GroupedProblem) else formats)[problem.dtype])
        for problem in problems
    ]


def _workload(problem: Problem, stored: dict[str, Any]) -> Workload:
    """`convert` keeps a checkpoint's block size, which the float weights on the meta device do not have."""
    if isinstance(problem, GroupedProblem):
        own = {name: stored[name] for name in WEIGHT_SETTINGS if name in stored}
        return grouped_workload(CONVERTED, GroupedProblem.create(**problem.as_dict() | own))
    return Workload(CONVERTED, problem.shape, {"dtype": problem.dtype, **problem.unusual_settings(), **stored})
