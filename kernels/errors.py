"""The exceptions that blocktune raises, and common argument checks. Each message is one sentence for the user."""

import operator
import re
import reprlib
from collections.abc import Collection
from typing import Any

MAX_MESSAGE = 1500  # characters
MAX_SIZE = 2**30  # Rows, columns and tile numbers are 32-bit in the kernels; offsets are 64-bit.
MAX_VALUE = 4096  # The largest value of a numeric axis.


class BlocktuneError(Exception):
    """The base class of all of blocktune's exceptions."""

    def __str__(self) -> str:
        return bounded(super().__str__())


class InputError(BlocktuneError, ValueError):
    """An argument, a tensor or a file is not what was expected."""


class ConfigError(InputError):
    """A config is malformed, or the kernel cannot run it for this problem."""


class TooLargeError(InputError):
    """The problem does not fit the GPU's memory."""


class StoreError(BlocktuneError):
    """Stored trials or tables cannot be read or written."""


class SearchError(BlocktuneError):
    """A search ended with no config that passed."""


class MachineError(BlocktuneError):
    """A worker could not use the disk or the memory, which is no fault of the config that it was given."""


class GpuError(BlocktuneError, RuntimeError):
    """The GPU is missing, unsupported or has stopped working."""


def bounded(message: str) -> str:
    """Makes a message that quotes a user's input safe to print: truncates it, and escapes control characters."""
    message = re.sub(r"[\0-\b\v-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], message)
    # The start says where the fault is, and the end what was expected.
    kept = (MAX_MESSAGE - len(" ... ")) // 2
    return message if len(message) <= MAX_MESSAGE else f"{message[:kept]} ... {message[-kept:]}"


def is_among(value: object, choices: Collection[object]) -> bool:
    """Tests membership by type as well as by value, since True == 1 and 128.0 == 128."""
    return any(type(value) is type(choice) and value == choice for choice in choices)


def require_choice(name: str, value: object, choices: Collection[object]) -> None:
    if not is_among(value, choices):
        raise InputError(f"{name} is {value!r}, expected one of {', '.join(map(str, choices))}.")


def checked_size(name: str, value: Any, least: int = 0) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= MAX_SIZE:
        raise InputError(f"{name} is {value!r}, expected a whole number from {least} to {MAX_SIZE}.")
    return operator.index(value)


def check_like(axis: str, value: object, model: tuple[object, ...] | bool | int) -> None:
    """Checks an axis's value against its choices, or against a default's type. 0 is valid only if the default is."""
    if isinstance(model, tuple):
        valid, expected = is_among(value, model), f"one of {', '.join(map(str, model))}"
    elif isinstance(model, bool):
        valid, expected = isinstance(value, bool), "true or false"
    else:
        least = min(model, 1)
        valid = type(value) is int and least <= value <= MAX_VALUE
        expected = f"a whole number from {least} to {MAX_VALUE}"
    if not valid:
        raise ConfigError(f"{axis} is {reprlib.repr(value)}, expected {expected}.")
