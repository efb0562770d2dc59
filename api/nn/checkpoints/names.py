"""Matches the names in a checkpoint with a model's parameters, by transformers' own rules."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from transformers.conversion_mapping import get_model_conversion_mapping
from transformers.core_model_loading import WeightConverter, WeightRenaming, dot_natural_key, rename_source_key

_STACKING = [("MergeModulelist", 0)], [("MergeModulelist", 0), ("Concatenate", 1)]


def summary_of(modules: Iterable[str]) -> str:
    """Lists them for a message, with * for a block's number."""
    return ", ".join(sorted({re.sub(r"\b\d+\b", "*", name) for name in modules}))


class Source(NamedTuple):
    """The stored weights that make up a parameter: one for all of it, or one for each part of its rows and expert."""

    parts: list[list[str]]
    by_expert: bool = False
    steps: str = ""  # what else transformers does to them, if anything

    @property
    def names(self) -> list[str]:
        return [name for part in self.parts for name in part]


class Names:
    def __init__(self, model: Any, parameters: Iterable[str], key_mapping: dict[str, str] | None = None) -> None:
        self.steps = steps = get_model_conversion_mapping(model, key_mapping)
        self._renamings = [step for step in steps if isinstance(step, WeightRenaming)]
        self._converters = [step for step in steps if isinstance(step, WeightConverter)]
        self._prefix, self._parameters = model.base_model_prefix, dict.fromkeys(parameters, True)

    def parameter(self, key: str) -> tuple[str, str | None]:
        """Returns what the model calls a stored tensor, and the pattern of any converter that it goes through."""
        name, pattern = rename_source_key(key, self._renamings, self._converters, self._prefix, self._parameters)
        return (key, None) if name not in self._parameters and key in self._parameters else (name, pattern)

    def sources(self, keys: Iterable[str]) -> dict[str, Source]:
        """Returns the source of each parameter that these stored weights go into. Others are passed over."""
        found: dict[str, dict[str | None, list[str]]] = {}
        for key in sorted(keys, key=dot_natural_key):
            name, pattern = self.parameter(key)
            if name in self._parameters:
                found.setdefault(name, {}).setdefault(pattern, []).append(key)
        return {name: self._source(by_pattern) for name, by_pattern in found.items()}

    def _source(self, by_pattern: Mapping[str | None, list[str]]) -> Source:
        first = next(iter(by_pattern))
        converter = next((each for each in reversed(self._converters) if first in each.source_patterns), None)
        if converter is None:
            return Source([by_pattern[first][:1]])
        steps = [(type(step).__name__, getattr(step, "dim", None)) for step in converter.operations]
        parts = [by_pattern.get(pattern, []) for pattern in converter.source_patterns]
        if steps in _STACKING:
            return Source(parts, by_expert=True)
        return Source([part for part in parts if part], steps=", ".join(name for name, _ in steps))
