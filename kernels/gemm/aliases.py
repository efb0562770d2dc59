"""The names that a space file may use, which are CK's and ours, and what each means for our kernels."""

import difflib
import itertools
import reprlib
from typing import Any

from blocktune.kernels.errors import ConfigError, InputError
from blocktune.kernels.formats import GROUPS_K, GROUPS_N
from blocktune.kernels.gemm.config import AXES, DEFAULTS, NAMED_VALUES, PIPELINES, check_like
from blocktune.spaces.values import parse_like

Axes = dict[str, tuple[Any, ...]]

# These change the answer, so each of their values is another problem.
PROBLEM_AXES = {"group_size_n": ("group_n", GROUPS_N), "group_size_k": ("group_k", GROUPS_K)}
# No kernel here has these knobs: it always masks m and n, and its MMA's other sizes follow from `warp_tile_m`.
INERT_AXES = {"pad_m": True, "pad_n": True, "permute_n": True, "ck_warp_tile_n": 1, "warp_tile_k": 1}
_RENAMED = {"k_block_per_cu": "blocks_per_sm"}
_SCHEDULERS = {"intrawave": ("cooperative",), "interwave": ("pingpong",), "default": NAMED_VALUES["scheduler"]}
# The pipelines of ours that a name stands for.
_PIPELINES = {
    **{name: (name,) for name in PIPELINES},
    "mem": ("pointer",),
    **dict.fromkeys(("compv3", "compv4", "comp_async", "preshufflev2"), PIPELINES),
}
# For `check_like`: each axis's choices, or a default that shows its kind.
_MODELS: dict[str, Any] = {
    **DEFAULTS,
    **NAMED_VALUES,
    **INERT_AXES,
    "warp_k": 1,
    "pipeline": tuple(_PIPELINES),
    "scheduler": (*NAMED_VALUES["scheduler"], *_SCHEDULERS),
    **{axis: choices for axis, (_, choices) in PROBLEM_AXES.items()},
}
_NAMES = (*AXES, "warp_k", *_RENAMED, *PROBLEM_AXES, *INERT_AXES)
DEEP_STAGES = 3


def check_axis(axis: object) -> None:
    if axis not in _NAMES:
        [nearest] = difflib.get_close_matches(str(axis).lower(), _NAMES, n=1, cutoff=0)
        raise ConfigError(f"{axis!r} is not an axis; the nearest name is {spelled(nearest)}.")


def spelled(axis: str) -> str:
    return axis.removeprefix("ck_")


def parse_value(axis: str, given: object) -> Any:
    """Parses one value as a shape file would, and checks it."""
    name, model = spelled(axis), _MODELS[_RENAMED.get(axis, axis)]
    if type(given) not in (bool, int, float, str):
        raise ConfigError(f"{name} is {reprlib.repr(given)}, expected a number, a name, or true or false.")
    # No axis reaches the thousands, so 1,128 means two values.
    if "," in str(given):
        raise ConfigError(f"{name} is {reprlib.repr(given)}, expected one value, or a list in brackets.")
    try:
        value = parse_like(name, str(given), model[0] if isinstance(model, tuple) else model)
    except InputError as error:
        raise ConfigError(str(error)) from error
    check_like(name, value, model)
    return value


def grids_for(given: Axes, grid: Axes) -> list[Axes]:
    """What becomes of one pipeline's built-in values: a grid for each name in the file that stands for it."""
    ours = {_RENAMED.get(axis, axis): values for axis, values in given.items() if _RENAMED.get(axis, axis) in AXES}
    if "scheduler" in given:
        ours["scheduler"] = _union(*(_SCHEDULERS.get(name, (name,)) for name in given["scheduler"]))
    merged = grid | ours | {"pipeline": grid["pipeline"]}
    if "warp_k" in given:  # Only the number of warps is free.
        products = (m * k for m, k in itertools.product(merged["warp_m"], given["warp_k"]))
        merged["warp_m"] = tuple(dict.fromkeys(products))
    deep = {"stages": tuple(stages for stages in merged["stages"] if stages >= DEEP_STAGES)}
    narrowed: dict[str, Axes] = {"compv4": deep, "comp_async": deep, "preshufflev2": {"preshuffle": (True,)}}
    names = [name for name in given.get("pipeline", PIPELINES) if grid["pipeline"][0] in _PIPELINES[name]]
    if any(name not in narrowed for name in names):
        return [merged]
    return [merged | narrowed[name] for name in names if all(narrowed[name].values())]


def _union(*groups: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(itertools.chain(*groups)))
