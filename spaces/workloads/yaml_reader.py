"""Reads the shapes of a YAML file as rows, however they are nested."""

from collections.abc import Iterator
from itertools import product

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from blocktune.kernels.errors import InputError
from blocktune.spaces.values import name_of
from blocktune.spaces.workloads.shapes import OTHER_OPERATION, SETTINGS, SIZES, Row, is_grouped, shape_in
from blocktune.spaces.yaml_file import line_of, load_nodes

# An export keeps its rows under "results".
_LISTS = ("shape", "shapes", "results")
_INHERITED = (*SETTINGS, "name", "layer")
MAX_KEYS = 200  # for one shape, inherited keys included
_KEYS = (*SIZES, *_LISTS, *_INHERITED)


def yaml_rows(text: str) -> Iterator[Row]:
    for document in load_nodes(text):
        if not (isinstance(document, ScalarNode) and not document.value):
            yield from _rows(document, {})


def _rows(node: Node, inherited: dict[str, str]) -> Iterator[Row]:
    """Yields each shape under the node, with the settings and the layer's name of all that it is nested in."""
    if isinstance(node, ScalarNode) or _is_one_shape(node):
        yield line_of(node), inherited | {"shape": _text("shape", node)}
    elif isinstance(node, SequenceNode):
        for item in node.value:
            yield from _rows(item, inherited)
    else:
        yield from _mapping_rows(node, inherited)


def _mapping_rows(node: Node, inherited: dict[str, str]) -> Iterator[Row]:
    entries = _entries(node)
    if entries.keys() >= OTHER_OPERATION:
        texts = {name: entries[name].value for name in OTHER_OPERATION if isinstance(entries[name], ScalarNode)}
        if is_grouped(texts):
            yield line_of(node), texts
        return
    own = {name: _text(name, entries[name]) for name in _INHERITED if name in entries}
    cells = inherited | ({"layer": own["name"]} if "name" in own else {}) | own
    has_sizes, lists = any(size in entries for size in SIZES), [name for name in entries if name in _LISTS]
    others = [key for key in entries if key not in _KEYS]
    # Beside sizes or a list, a key that holds no shape is a remark. Elsewhere every key names a layer.
    layers = [key for key in others if not (has_sizes or lists) or _holds_shapes(entries[key])]
    for key in sorted(set(others) - set(layers)):
        cells[name_of(key)] = entries[key].value if isinstance(entries[key], ScalarNode) else "..."
    if len(cells) > MAX_KEYS:
        raise InputError(f"line {line_of(node)} has over {MAX_KEYS} keys that hold no shape, expected at most that.")
    if has_sizes:
        if "shape" in lists and (isinstance(entries["shape"], ScalarNode) or _is_one_shape(entries["shape"])):
            cells["shape"] = _text(lists.pop(lists.index("shape")), entries["shape"])
        if nested := lists + layers:
            raise InputError(
                f"line {line_of(node)} has both sizes and shapes under {nested[0]}, expected one or the other."
            )
        for shape in product(*(_sizes(size, entries.get(size)) for size in SIZES)):
            yield line_of(node), cells | dict(zip(SIZES, shape, strict=True))
    elif not lists + layers:
        raise InputError(f"line {line_of(node)} has no shape, expected m, n and k.")
    nested_keys = {*lists, *layers}
    for key in filter(nested_keys.__contains__, entries):
        yield from _rows(entries[key], cells if key in _LISTS else cells | {"layer": key})


def _entries(node: Node) -> dict[str, Node]:
    """Returns a mapping's values, after merging with <<. Our own keys are by their plain names, others as typed."""
    if not isinstance(node, MappingNode):
        raise InputError(f"line {line_of(node)} is merged with <<, expected plain keys and values there.")
    merged: dict[str, Node] = {}
    own: dict[str, Node] = {}
    for key, value in node.value:
        typed = _text("a key", key)
        name = name_of(typed) if name_of(typed) in _KEYS else typed
        if typed == "<<":
            for source in value.value if isinstance(value, SequenceNode) else [value]:
                merged = _entries(source) | merged
        elif name in own:
            raise InputError(f"line {line_of(key)} repeats the key {typed}, expected it once.")
        else:
            own[name] = value
    return merged | own


def _holds_shapes(node: Node) -> bool:
    if isinstance(node, MappingNode):
        return any(key in (*SIZES, *_LISTS) or _holds_shapes(value) for key, value in _entries(node).items())
    if isinstance(node, ScalarNode) or _is_one_shape(node):
        return shape_in(_text("shape", node)) is not None
    return any(map(_holds_shapes, node.value))


def _is_one_shape(node: Node) -> bool:
    """Tells whether the node is one shape such as [16, 32, 64], and not a list of shapes such as "16x32x64"."""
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
        raise InputError(f"line {line_of(node)} has several values for {name}, expected one.")
    return node.value
