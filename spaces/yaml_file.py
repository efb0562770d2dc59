"""Reads YAML for shape files, space files, tables and exports, under one set of limits."""

import math
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import yaml

from blocktune.kernels.errors import InputError

MAX_DEPTH = 20
# The size of a document's aliases, once expanded.
MAX_ALIASED_CHARACTERS = 4_000_000
# Keys and values of a document that is built in memory. A table of 50,000 entries has under 4 million.
MAX_VALUES, MAX_TABLE_VALUES = 1_000_000, 5_000_000


class _TypedLoader(yaml.CSafeLoader):
    # Most scalars repeat, so this wins back the time that the limits take.
    resolve: Any = staticmethod(lru_cache(4096)(yaml.resolver.Resolver().resolve))


class _TextLoader(yaml.CSafeLoader):
    yaml_implicit_resolvers = {"<": yaml.CSafeLoader.yaml_implicit_resolvers["<"]}  # noqa: RUF012


def load_table(content: str | bytes) -> Any:
    """Parses one document with YAML's own types."""
    return _load(content, _TypedLoader, MAX_TABLE_VALUES)


def load_as_text(text: str) -> Any:
    """Parses one document that a person wrote. Every scalar stays text, so 010 is not eight."""
    return _load(_with_plain_spaces(text), _TextLoader, MAX_VALUES)


def load_nodes(text: str) -> list[yaml.Node]:
    """Parses the documents that a person wrote into nodes, which keep their line numbers and their text."""
    text = _with_plain_spaces(text)
    deque(events(text, MAX_VALUES), maxlen=0)
    with _as_input_error():
        return list(yaml.compose_all(text, yaml.CSafeLoader))


def events(content: str | bytes, max_values: float = math.inf) -> Iterator[Any]:
    """Yields the parser's events, and raises at the first that passes a limit or repeats a key.

    Anything that builds a document runs this first, since libyaml builds by recursion.
    """
    values, size, aliased = 0, 0.0, 0.0
    sizes: dict[str | None, float] = {}  # of each anchor, in characters
    parents: list[Any] = []
    keys: set[str] | None = None  # of the mapping that is open
    is_key = False
    event: Any
    with _as_input_error():
        for event in iter(yaml.CSafeLoader(content).get_event, None):
            kind = type(event)
            if kind is yaml.ScalarEvent:
                size += len(event.value) + 1
                if event.anchor:
                    sizes[event.anchor] = len(event.value) + 1
                if is_key and keys is not None:
                    if event.value in keys:
                        raise InputError(f"line {line_of(event)} repeats the key {event.value}, expected it once.")
                    keys.add(event.value)
            elif kind is yaml.AliasEvent:
                if (aliased := aliased + sizes.get(event.anchor, 0)) > MAX_ALIASED_CHARACTERS:
                    raise InputError(
                        f"the aliases expand to over {MAX_ALIASED_CHARACTERS:,} characters, expected at most that many."
                    )
                size += sizes.get(event.anchor, 0)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                parents.append((event.anchor, size, keys, is_key))
                if len(parents) > MAX_DEPTH:
                    raise InputError(f"line {line_of(event)} is nested over {MAX_DEPTH} deep, expected at most that.")
                sizes[event.anchor] = math.inf  # An alias inside its own anchor has no end.
                size, keys, is_key = size + 1, set() if kind is yaml.MappingStartEvent else None, False
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                anchor, before, keys, is_key = parents.pop()
                sizes[anchor] = size - before
            is_key = not is_key
            if (values := values + 1) > max_values:
                raise InputError(f"there are over {max_values:,} keys and values, expected at most that many.")
            yield event


def line_of(item: Any) -> int:
    """Returns the line of a node or an event, from 1."""
    return item.start_mark.line + 1


def _load(content: str | bytes, loader: type[yaml.CSafeLoader], max_values: int) -> Any:
    deque(events(content, max_values), maxlen=0)
    # PyYAML lets these escape, for a date such as 2020-13-45 or a value that does not suit its tag.
    with _as_input_error(ValueError, LookupError, AttributeError, RecursionError):
        return yaml.load(content, loader)


def _with_plain_spaces(text: str) -> str:
    """Replaces the no-break spaces of text copied from a web page, which YAML takes for letters."""
    return text.replace("\xa0", " ")


@contextmanager
def _as_input_error(*others: type[Exception]) -> Iterator[None]:
    faults: tuple[type[Exception], ...] = (yaml.YAMLError, *others)
    try:
        yield
    except faults as error:
        cause = re.sub(r'in "<\w+ string>",', "at", " ".join(str(error).split()))
        cause = cause.replace("character that cannot start any token", "a tab or another character that YAML forbids")
        raise InputError(f"the text is not YAML: {cause}.") from error
