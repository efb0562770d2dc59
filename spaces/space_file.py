"""Reads a space file, ours or a tile-engine file of AMD's Composable Kernel (CK), as each axis with its values."""

import json
import reprlib
from collections import Counter
from collections.abc import Iterable
from importlib.resources.abc import Traversable
from typing import Any

import yaml

from blocktune.kernels.errors import ConfigError, InputError
from blocktune.spaces.vocabulary import Axes, check_axis, check_value

LARGEST_FILE_BYTES = 2**20
_CK_SECTIONS = ("tile_config", "trait_config")


def read_axes(file: Traversable) -> Axes:
    is_json = file.name.lower().endswith(".json")
    try:
        with file.open("rb") as stream:
            content = stream.read(LARGEST_FILE_BYTES + 1)
        if len(content) > LARGEST_FILE_BYTES:
            raise ConfigError("it is larger than 1 MiB.")
        if is_json:
            return checked_axes(json.loads(content, object_pairs_hook=without_repeats))
        return checked_axes(yaml.load(content, _StrictLoader))
    except OSError as error:
        raise InputError(f"Cannot read the space file {file}: {error.strerror}.") from error
    except ConfigError as error:
        raise ConfigError(f"In the space file {file}, {error}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"The space file {file} is not {'JSON' if is_json else 'YAML'}: {cause}") from error


def checked_axes(document: object) -> Axes:
    if not isinstance(document, dict) or not document:
        raise ConfigError("there are no axes, expected lines such as 'tile_m: [64, 128]'.")
    pairs = []
    for key, given in document.items():
        if key not in _CK_SECTIONS:
            pairs.append((key, given))
        elif isinstance(given, dict):
            # There warp_tile_n names an AMD instruction, not the width of a wgmma.
            pairs += (("ck_warp_tile_n" if axis == "warp_tile_n" else axis, values) for axis, values in given.items())
        else:
            raise ConfigError(f"{key} is no mapping, expected axes with their values.")
    return {axis: _values(axis, given) for axis, given in without_repeats(pairs).items()}


def without_repeats(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """YAML and JSON would keep the last and say nothing."""
    pairs = list(pairs)
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ConfigError(f"{key} is listed {count} times, expected once.")
    return dict(pairs)


class _StrictLoader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        without_repeats((key.value, None) for key, _ in node.value if isinstance(key, yaml.ScalarNode))
        return super().construct_mapping(node, deep)


def _values(axis: str, given: object) -> tuple[Any, ...]:
    check_axis(axis)
    excluded: set[Any] = set()
    if isinstance(given, dict):
        given = dict(given)
        excluded = set(_listed(axis, given.pop("exclude", [])))
        given = given["values"] if set(given) == {"values"} else _range(axis, given)
    values = tuple(value for value in dict.fromkeys(_listed(axis, given)) if value not in excluded)
    if not values:
        raise ConfigError(f"{axis} has no values.")
    return values


def _listed(axis: str, given: object) -> list[Any]:
    values = list(given) if isinstance(given, list | tuple | range) else [given]
    for value in values:
        check_value(axis, value)
    return values


def _range(axis: str, bounds: dict[Any, Any]) -> range:
    bounds = {"step": 1} | bounds
    if set(bounds) != {"min", "max", "step"} or any(type(value) is not int for value in bounds.values()):
        raise ConfigError(f"{axis} is {reprlib.repr(bounds)}, expected values, or whole numbers for min, max and step.")
    if bounds["step"] < 1:
        raise ConfigError(f"{axis} has a step of {bounds['step']}, expected 1 or more.")
    _listed(axis, [bounds["min"], bounds["max"]])
    return range(bounds["min"], bounds["max"] + 1, bounds["step"])
