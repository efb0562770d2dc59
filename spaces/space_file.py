"""Reads a space file: a flat YAML mapping from axes to their values."""

from collections import Counter
from importlib.resources.abc import Traversable
from typing import Any

import yaml

from blocktune.kernels.config import check_axis_value
from blocktune.kernels.errors import ConfigError, InputError

Axes = dict[str, tuple[Any, ...]]
LARGEST_FILE_BYTES = 2**20


def read_axes(file: Traversable) -> Axes:
    try:
        with file.open("rb") as stream:
            content = stream.read(LARGEST_FILE_BYTES + 1)
        if len(content) > LARGEST_FILE_BYTES:
            raise ConfigError("it is larger than 1 MiB.")
        _refuse_repeated_axes(yaml.compose(content, yaml.SafeLoader))
        return checked_axes(yaml.safe_load(content))
    except OSError as error:
        raise InputError(f"Cannot read the space file {file}: {error.strerror}.") from error
    except ConfigError as error:
        raise ConfigError(f"In the space file {file}, {error}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"The space file {file} is not YAML: {' '.join(str(error).split())}") from error


def checked_axes(document: object) -> Axes:
    if not isinstance(document, dict) or not document:
        raise ConfigError("there are no axes, expected lines such as 'tile_m: [64, 128]'.")
    return {axis: _values(axis, given) for axis, given in document.items()}


def _refuse_repeated_axes(root: yaml.Node | None) -> None:
    """YAML would keep the last and say nothing."""
    if isinstance(root, yaml.MappingNode):
        for axis, count in Counter(str(key.value) for key, _ in root.value).items():
            if count > 1:
                raise ConfigError(f"{axis} is listed {count} times, expected once.")


def _values(axis: str, given: object) -> tuple[Any, ...]:
    if isinstance(given, dict):
        given = _range(axis, given)
    values = list(given) if isinstance(given, list | tuple | range) else [given]
    if not values:
        raise ConfigError(f"{axis} has no values.")
    for value in values:
        check_axis_value(axis, value)
    return tuple(dict.fromkeys(values))


def _range(axis: str, bounds: dict[Any, Any]) -> range:
    bounds = {"step": 1} | bounds
    if set(bounds) != {"min", "max", "step"} or any(type(value) is not int for value in bounds.values()):
        raise ConfigError(f"{axis} is {bounds}, expected whole numbers for min, max and step.")
    if bounds["step"] < 1:
        raise ConfigError(f"{axis} has a step of {bounds['step']}, expected 1 or more.")
    check_axis_value(axis, bounds["min"])
    check_axis_value(axis, bounds["max"])
    return range(bounds["min"], bounds["max"] + 1, bounds["step"])
