"""Finds the shapes in YAML. It reads nodes, which keep their lines and their text: 010 stays ten, and no tag runs."""

from collections.abc import Iterator
from itertools import product

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from blocktune.kernels.errors import InputError
from blocktune.spaces.shape_rows import NAMES, SETTINGS, SIZES, Row, name_of

DEEPEST_NESTING = 20
MOST_VALUES = 1_000_000
# An export keeps its rows under "results".
_LISTS = ("shapes", "results")


def yaml_rows(text: str) -> Iterator[Row]:
    # Text copied from a web page has no-break spaces, which YAML takes for letters.
    text = text.replace("\xa0", " ")
    try:
        _refuse_excess(text)
        documents = list(yaml.compose_all(text, yaml.CSafeLoader))
    except yaml.YAMLError as error:
        complaint = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise InputError(f"the text is not YAML: {complaint}.") from error
    for document in documents:
        if not (isinstance(document, ScalarNode) and not document.value):
            yield from _rows(document, {}, 0)


def _refuse_excess(text: str) -> None:
    """Measures the document with its aliases written out, before libyaml builds it by recursion."""
    total, opened, sizes = 0, [], {}
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            # An alias inside its own anchor has no end.
            sizes[event.anchor] = MOST_VALUES
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > DEEPEST_NESTING:
            raise InputError(f"the nesting is over {DEEPEST_NESTING} deep, expected a list of shapes.")
        if total > MOST_VALUES:
            raise InputError(f"there are over {MOST_VALUES:,} keys and values, expected at most that many.")


def _rows(node: Node, inherited: dict[str, str], depth: int) -> Iterator[Row]:
    """Settings and a layer's name hold for all that is nested under them."""
    if depth > DEEPEST_NESTING:
        raise InputError(f"line {_line(node)} is nested over {DEEPEST_NESTING} deep, expected a shape.")
    if isinstance(node, ScalarNode) or _is_one_shape(node):
        yield _line(node), inherited | {"shape": _text("shape", node)}
    elif isinstance(node, SequenceNode):
        for item in node.value:
            yield from _rows(item, inherited, depth + 1)
    else:
        yield from _mapping_rows(node, inherited, depth)


def _mapping_rows(node: Node, inherited: dict[str, str], depth: int) -> Iterator[Row]:
    entries = _entries(node, depth)
    known = {name: value for name, (_, value) in entries.items() if name in (*NAMES, *_LISTS)}
    own = {name: _text(name, known[name]) for name in (*SETTINGS, "name", "layer") if name in known}
    cells = inherited | ({"layer": own["name"]} if "name" in own else {}) | own
    lists = [known[name] for name in _LISTS if name in known]
    if any(size in known for size in SIZES):
        if lists or ("shape" in known and not all(size in known for size in SIZES)):
            raise InputError(f"line {_line(node)} has both sizes and shapes, expected one or the other.")
        for shape in product(*(_sizes(size, known.get(size)) for size in SIZES)):
            yield _line(node), cells | dict(zip(SIZES, shape, strict=True))
    elif lists or "shape" in known:
        for value in lists or [known["shape"]]:
            yield from _rows(value, cells, depth + 1)
    elif layers := [entry for name, entry in entries.items() if name not in known]:
        for key, value in layers:
            yield from _rows(value, cells | {"layer": key}, depth + 1)
    else:
        raise InputError(f"line {_line(node)} has no shape, expected m, n and k.")


def _entries(node: Node, depth: int) -> dict[str, tuple[str, Node]]:
    """Each key as typed and its value, by the key's plain name. YAML itself would keep the last of a repeated key."""
    if not isinstance(node, MappingNode) or depth > DEEPEST_NESTING:
        raise InputError(f"line {_line(node)} is merged with <<, expected plain keys and values there.")
    merged: dict[str, tuple[str, Node]] = {}
    own: dict[str, tuple[str, Node]] = {}
    for key, value in node.value:
        typed = _text("a key", key)
        name = name_of(typed) if name_of(typed) in (*NAMES, *_LISTS) else typed
        if typed == "<<":
            for source in value.value if isinstance(value, SequenceNode) else [value]:
                merged = _entries(source, depth + 1) | merged
        elif name in own:
            raise InputError(f"line {_line(key)} repeats the key {typed}, expected it once.")
        else:
            own[name] = typed, value
    return merged | own


def _is_one_shape(node: Node) -> bool:
    """[16, 32, 64], as against a list of "16x32x64"."""
    return (
        isinstance(node, SequenceNode)
        and all(isinstance(item, ScalarNode) for item in node.value)
        and any(item.value.isdigit() for item in node.value)
    )


def _sizes(name: str, node: Node | None) -> list[str]:
    if node is None or not node.value:
        return [""]
    return [_text(name, item) for item in (node.value if isinstance(node, SequenceNode) else [node])]


def _text(name: str, node: Node) -> str:
    if name == "shape" and _is_one_shape(node):
        return ",".join(item.value for item in node.value)
    if not isinstance(node, ScalarNode):
        raise InputError(f"line {_line(node)} has several values for {name}, expected one.")
    return node.value


def _line(node: Node) -> int:
    return node.start_mark.line + 1
