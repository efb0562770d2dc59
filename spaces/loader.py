"""Reads the values of each axis from a space file: our YAML, or the JSON of AMD's Composable Kernel (CK)."""

import difflib
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from blocktune.kernels.errors import ConfigError, check_like
from blocktune.kernels.operation import Axes
from blocktune.spaces.text_file import errors_in, parse_json, read_text
from blocktune.spaces.values import name_of, parse_like, plain, whole_number
from blocktune.spaces.yaml_file import load_as_text

MAX_FILE_MIB = 1
_CK_SECTIONS = ("tile_config", "trait_config")


def read_axes(path: Path, models: Mapping[str, Any]) -> Axes:
    text = read_text(path, "space file", MAX_FILE_MIB)
    with errors_in(f"the space file {path}", ConfigError):
        is_json = path.suffix.lower() == ".json"
        document = parse_json(text, object_pairs_hook=without_repeats) if is_json else load_as_text(text)
        return checked_axes(document, models)


def checked_axes(document: object, models: Mapping[str, Any]) -> Axes:
    """Parses each axis's values. `models` are the operation's `axis_models`."""
    if not isinstance(document, dict) or not document:
        raise ConfigError("there are no axes, expected lines such as 'tile_m: [64, 128]'.")
    pairs = []
    for key, given in _named(document).items():
        if key not in _CK_SECTIONS:
            pairs.append((key, given))
        elif isinstance(given, dict):
            # In CK, warp_tile_n names an AMD instruction, not the width of a wgmma.
            pairs += ((f"ck_{axis}" if axis == "warp_tile_n" else axis, own) for axis, own in _named(given).items())
        else:
            raise ConfigError(f"{key} is no mapping, expected axes with their values.")
    names, axes = {name_of(axis): axis for axis in models}, {}
    for name, given in without_repeats(pairs).items():
        if name not in names:
            [nearest] = difflib.get_close_matches(name, names, n=1, cutoff=0)
            raise ConfigError(f"{name!r} is not an axis; the nearest name is {names[nearest].removeprefix('ck_')}.")
        axes[names[name]] = _values(names[name].removeprefix("ck_"), given, models[names[name]])
    return axes


def without_repeats(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """Makes a dict, and raises for a repeated key, of which JSON would silently keep the last."""
    pairs = list(pairs)
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ConfigError(f"{key} is listed {count} times, expected once.")
    return dict(pairs)


def _named(mapping: dict[Any, Any]) -> dict[str, Any]:
    return without_repeats((name_of(str(key)), value) for key, value in mapping.items())


def _values(axis: str, given: object, model: Any) -> tuple[Any, ...]:
    excluded: set[Any] = set()
    if isinstance(given, dict):
        given = _named(given)
        excluded = set(_listed(axis, given.pop("exclude", []), model))
        given = given["values"] if set(given) == {"values"} else _range(axis, given, model)
    values = tuple(value for value in dict.fromkeys(_listed(axis, given, model)) if value not in excluded)
    if not values:
        raise ConfigError(f"{axis} has no values.")
    return values


def _listed(axis: str, given: object, model: Any) -> list[Any]:
    return [_value(axis, value, model) for value in (given if isinstance(given, list | tuple | range) else [given])]


def _value(axis: str, given: object, model: Any) -> Any:
    """Parses one value as a shape file would, and checks it."""
    if type(given) not in (bool, int, float, str):
        raise ConfigError(f"{axis} is {reprlib.repr(given)}, expected a number, a name, or true or false.")
    for choice in model if isinstance(model, tuple) else ():
        if plain(str(choice)) == plain(str(given)):
            return choice
    if "," in str(given):  # No axis reaches the thousands, so 1,128 means two values.
        raise ConfigError(f"{axis} is {reprlib.repr(given)}, expected one value, or a list in brackets.")
    with errors_in("", ConfigError):
        value = parse_like(axis, str(given), model[0] if isinstance(model, tuple) else model)
    check_like(axis, value, model)
    return value


def _range(axis: str, bounds: dict[str, Any], model: Any) -> range:
    if bounds.keys() | {"step"} != {"min", "max", "step"}:
        raise ConfigError(f"{axis} has the keys {', '.join(bounds)}, expected values, or min, max and step.")
    if (step := whole_number(f"the step of {axis}", str(bounds.get("step", 1)))) < 1:
        raise ConfigError(f"{axis} has a step of {step}, expected 1 or more.")
    least, most = _listed(axis, [bounds["min"], bounds["max"]], model)
    if type(least) is not int:
        raise ConfigError(f"{axis} has a min and a max, expected a list, since its values are no numbers.")
    return range(least, most + 1, step)
