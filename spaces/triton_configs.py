"""The configs of a user's kernel: a list of `triton.Config`, or every combination of some axes' values."""

import math
import numbers
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import triton

from blocktune.kernels.base_types import BaseConfig, digest
from blocktune.kernels.errors import ConfigError, InputError, require_choice
from blocktune.kernels.operation import combinations, require_at_most
from blocktune.kernels.runtime.pickling import ADDRESS, is_kernel, source_hash
from blocktune.spaces.loader import MAX_FILE_MIB, checked_axes
from blocktune.spaces.text_file import read_text
from blocktune.spaces.yaml_file import load_table

MAX_CONFIGS = 100_000
_OPTIONS = ("num_warps", "num_stages", "num_ctas", "maxnreg")
_AMD_OPTIONS = ("waves_per_eu", "matrix_instr_nonkdim", "kpack")
_PRUNING = ("early_config_prune", "perf_model", "top_k")


class TritonConfigs:
    def __init__(
        self, configs: Any, space: Any, prune_configs_by: Mapping[str, Any] | None, legal: Callable[..., Any] | None,
        arg_names: Collection[str],
    ) -> None:  # fmt: skip
        if configs is not None and space is not None:
            raise InputError("configs and space are both given, expected one of them.")
        self._axes = None if space is None else _axes(space, arg_names)
        self._listed = list(() if configs is None else configs) or [triton.Config({})]
        if stray := [config for config in self._listed if not isinstance(config, triton.Config)]:
            raise InputError(f"configs holds {stray[0]!r}, expected only triton.Config; space takes axes.")
        self._pruning, self._legal = dict(prune_configs_by or {}), legal
        for name in self._pruning:
            require_choice("A key of prune_configs_by", name, _PRUNING)
        top_k = self._pruning.get("top_k", 1.0)
        if not ((type(top_k) is int and top_k > 0) or (type(top_k) is float and 0 < top_k <= 1)):
            raise InputError(f"top_k is {top_k!r}, expected a count from 1 up, or a share above 0 and up to 1.0.")

    @cached_property
    def all(self) -> list[triton.Config]:
        if self._axes is None:
            return self._listed
        return [
            triton.Config(**{name: point.pop(name) for name in _OPTIONS if name in point}, kwargs=point)
            for point in combinations(self._axes)
        ]

    @cached_property
    def digest(self) -> str:
        return digest(sorted(map(repr, self._named(self.all))))

    def for_call(
        self, positional: dict[str, Any], keywords: dict[str, Any], defaults: dict[str, Any]
    ) -> dict[BaseConfig, triton.Config]:
        """Returns the configs that pruning and `legal` leave for these arguments, by their stored form."""
        _ = self.digest  # Taken first, since pruning may edit the configs.
        configs, given = self.all, positional | keywords
        if twice := next((name for config in configs for name in config.all_kwargs() if name in given), None):
            raise InputError(f"The call passes {twice}, which the configs set too, expected it only once.")
        if prune := self._pruning.get("early_config_prune"):
            configs = list(prune(list(configs), positional, **keywords) or ())
        if self._legal:
            configs = [config for config in configs if self._legal(defaults | given | config.all_kwargs())]
        if model := self._pruning.get("perf_model"):
            top_k = self._pruning.get("top_k", 1.0)
            count = max(1, int(top_k * len(self.all))) if isinstance(top_k, float) else top_k
            if len(configs) > count:
                configs = sorted(configs, key=lambda config: model(**given, **config.all_kwargs()))[:count]
        if not configs:
            raise ConfigError(
                "early_config_prune and legal leave no config for these arguments, expected at least one."
            )
        return self._named(configs)

    def _named(self, configs: Sequence[triton.Config]) -> dict[BaseConfig, triton.Config]:
        every = [*self.all, *configs]
        axes = dict.fromkeys(axis for config in every for axis in config.all_kwargs())
        hooks = {hook: number for number, hook in enumerate(dict.fromkeys(config.pre_hook for config in every))}

        def name(config: triton.Config, **more: int) -> BaseConfig:
            return BaseConfig(
                **{axis: stored_value(axis, v) for axis, v in (axes | config.all_kwargs()).items()}, **more
            )

        # The hook is an axis only where some configs differ in nothing else.
        if len(hooks) > 1 and len({(name(c), c.pre_hook) for c in self.all}) > len(set(map(name, self.all))):
            return {name(config, pre_hook=hooks[config.pre_hook]): config for config in configs}
        return {name(config): config for config in configs}


def stored_value(name: str, value: Any) -> Any:
    """Returns a value of a config or a key as JSON can hold it, and the same in every process."""
    if isinstance(value, triton.language.constexpr):
        return stored_value(name, value.value)
    if value is None or type(value) in (bool, int, str):
        return value
    if isinstance(value, numbers.Real) and math.isfinite(value):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if is_kernel(value):
        return f"{value.fn.__name__}-{source_hash(value)[:8]}"
    if isinstance(value, tuple | list):
        return f"({', '.join(str(stored_value(name, item)) for item in value)})"
    if isinstance(value, torch.Tensor) or hasattr(value, "base") or ADDRESS.search(str(value)):
        raise InputError(f"{name} is a {type(value).__name__}, expected a value that is the same in every process.")
    return str(value)


def _axes(space: Any, arg_names: Collection[str]) -> dict[str, tuple[Any, ...]]:
    if isinstance(space, str | os.PathLike):
        space = load_table(read_text(Path(space), "space file", MAX_FILE_MIB))
    if not isinstance(space, Mapping) or not space:
        raise ConfigError("space has no axes, expected a mapping such as {'BLOCK': [64, 128]}.")
    axes = {}
    for axis, given in space.items():
        require_choice("An axis of space", axis, [*arg_names, *_OPTIONS, *_AMD_OPTIONS])
        if isinstance(given, dict):
            given = checked_axes({axis: given}, {axis: 0})[axis]
        if not (values := tuple(given) if isinstance(given, list | tuple | range | set) else (given,)):
            raise ConfigError(f"{axis} has no values.")
        axes[axis] = values
    require_at_most(math.prod(map(len, axes.values())), MAX_CONFIGS, "configs")
    return axes
