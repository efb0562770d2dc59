"""Reads a module's `forward`, and finds the layers in it that are sure to give the same result when they are fused.

Only statements that always run count. Tracing would take one branch for all, and attention cannot be traced.
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from functools import cache, reduce
from itertools import groupby
from typing import Any, NamedTuple

import torch.nn.functional as F
from torch import nn

_SHAPING_METHODS = {"view", "reshape", "unflatten", "transpose", "permute", "contiguous", "chunk", "split", "float"}
# transformers' activations, by the names of their classes, each with the gated activation that it gives.
_ACTIVATION_CLASSES = {
    "SiLUActivation": "swiglu",
    "GELUActivation": "geglu",
    **dict.fromkeys(("GELUTanh", "PytorchGELUTanh", "NewGELUActivation"), "geglu_tanh"),
}


class GatedMlp(NamedTuple):
    """`down(activation(gate(x)) * up(x))`, and nothing else."""

    parts: tuple[str, ...]  # gate and up
    down: str
    activation: str | Callable[..., Any]  # the name of an attribute, or a global function
    argument: str


class SharedInput(NamedTuple):
    """Layers that are called one after the other on one variable, which nothing can change in between."""

    parts: tuple[str, ...]
    # If each result is only split into heads and transposed, the modules that it goes through on the way. Else None.
    norms: tuple[str, ...] | None = None


def gated_activation(function: Any) -> str | None:
    """Returns `gemm`'s name for the gated form of this activation, or None if it has none."""
    kind = type(function)
    if kind is nn.SiLU or function is F.silu:
        return "swiglu"
    if kind is nn.GELU:
        return "geglu_tanh" if function.approximate == "tanh" else "geglu"
    if kind.__module__ == "transformers.activations":
        return _ACTIVATION_CLASSES.get(kind.__name__)
    return "geglu" if function is F.gelu else None


@cache
def pattern_of(kind: Any) -> GatedMlp | SharedInput | None:
    function = inspect.unwrap(kind.forward)
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    if not isinstance(definition, ast.FunctionDef) or function.__code__.co_varnames[:1] != ("self",):
        return None
    # A decorator may do more than the source says.
    pattern = (_gated_mlp(definition, function) if function is kind.forward else None) or _shared_input(definition)
    attributes = [node.attr for node in ast.walk(definition) if isinstance(node, ast.Attribute)]
    # The file may have changed since it was imported.
    if pattern is None or not set(pattern.parts) <= set(function.__code__.co_names):
        return None
    return pattern if all(attributes.count(part) == 1 for part in pattern.parts) else None


def _gated_mlp(definition: ast.FunctionDef, function: Any) -> GatedMlp | None:
    names = list(inspect.signature(function).parameters)
    if len(names) != 2 or function.__code__.co_argcount != 2:
        return None
    match _returned(definition.body):
        case ast.Call(down, [ast.BinOp(left, ast.Mult(), right)], []) if down_name := _attribute(down):
            for activated, up in ((left, right), (right, left)):
                match activated:
                    case ast.Call(callee, [gate], []):
                        calls = _direct_call(gate), _direct_call(up)
                        activation = _attribute(callee) or _global(callee, function)
                        if calls[0] and calls[1] and calls[0][1] == calls[1][1] == names[1] and activation:
                            return GatedMlp((calls[0][0], calls[1][0]), down_name, activation, names[1])
    return None


def _returned(statements: list[ast.stmt]) -> ast.expr | None:
    """Returns the result as one expression of the arguments, if each statement only assigns what is then used once."""
    unused: dict[str, ast.expr] = {}
    assigned: set[str] = set()

    class Inliner(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return unused.pop(node.id, ast.Constant(None)) if node.id in assigned else node

    for statement in ast.parse(ast.unparse(ast.Module(statements, []))).body:  # a copy, since inlining changes it
        match statement:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Assign([ast.Name(name)], value):
                value = Inliner().visit(value)
                if name in unused:
                    return None
                unused[name] = value
                assigned.add(name)
            case ast.Return(ast.expr() as value):
                result = Inliner().visit(value)
                return None if unused else result
            case _:
                return None
    return None


def _shared_input(definition: ast.FunctionDef) -> SharedInput | None:
    runs = groupby(map(_projections, definition.body), key=lambda found: found and found[0])
    parts = [tuple(part for found in run if found for part in found[1]) for variable, run in runs if variable]
    longest = max(parts, key=len, default=())
    return SharedInput(longest, _norms_of_heads(definition, longest)) if len(longest) > 1 else None


def _norms_of_heads(definition: ast.FunctionDef, parts: tuple[str, ...]) -> tuple[str, ...] | None:
    """Recognizes transformers' way of making heads, which works on a slice of columns as on a contiguous tensor."""
    stores = [
        node.id for node in ast.walk(definition) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
    lines = "\n".join(map(ast.unparse, definition.body))
    shapes = re.search(r"^(\w+) = (\w+)\.shape\[:-1\]\n(\w+) = \(\*\1, -1, [\w.]+\)$", lines, re.MULTILINE)
    if not shapes or [stores.count(name) for name in shapes.groups()] != [1, 0, 1]:
        return None
    norms = []
    for part in parts:
        heads = rf"self\.{part}\({shapes[2]}\)\.view\({shapes[3]}\)"
        if not (
            found := re.search(rf"^\w+ = (?:{heads}|self\.(\w+)\({heads}\))\.transpose\(1, 2\)$", lines, re.MULTILINE)
        ):
            return None
        norms += [found[1]] if found[1] else []
    return tuple(norms)


def _projections(statement: ast.stmt) -> tuple[str, list[str]] | None:
    """Returns a variable and the layers that the statement calls on it, if it only assigns what they give."""
    if not isinstance(statement, ast.Assign):
        return None
    values = statement.value.elts if isinstance(statement.value, ast.Tuple) else [statement.value]
    calls = [call for call in map(_innermost_call, values) if call]
    targets = [node for target in statement.targets for node in ast.walk(target)]
    if len(calls) < len(values) or len({variable for _, variable in calls}) != 1:
        return None
    if any(
        isinstance(node, ast.Attribute | ast.Subscript) or getattr(node, "id", "") == calls[0][1] for node in targets
    ):
        return None
    return calls[0][1], [layer for layer, _ in calls]


def _innermost_call(node: ast.expr) -> tuple[str, str] | None:
    """Finds `self.layer(x)` inside of steps that are given no other tensor which they could change."""
    match node:
        case ast.Call(ast.Attribute(inner, method), arguments, []) if method in _SHAPING_METHODS:
            if found := _innermost_call(inner):
                return found if _calls_nothing(*arguments) else None
        case ast.BinOp(inner, _, other) if _calls_nothing(other):
            return _innermost_call(inner)
    match node:
        case ast.Call(callee, [inner, *others], keywords) if _calls_nothing(callee):
            constants = (ast.unparse(other).lstrip("-").isdigit() for other in (*others, *(k.value for k in keywords)))
            return _direct_call(node) or (_innermost_call(inner) if all(constants) else None)
    return None


def _calls_nothing(*nodes: ast.expr) -> bool:
    return not any(isinstance(inner, ast.Call | ast.NamedExpr) for node in nodes for inner in ast.walk(node))


def _direct_call(node: ast.expr) -> tuple[str, str] | None:
    """Returns the two names in `self.layer(x)`."""
    match node:
        case ast.Call(callee, [ast.Name(variable)], []) if layer := _attribute(callee):
            return layer, variable
    return None


def _attribute(node: ast.expr) -> str | None:
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return name
    return None


def _global(node: ast.expr, function: Any) -> Any:
    first, *others = ast.unparse(node).split(".")
    if first in (*function.__code__.co_varnames, *function.__code__.co_freevars):
        return None
    found = reduce(lambda owner, name: getattr(owner, name, None), others, function.__globals__.get(first))
    return found if found is F.silu or found is F.gelu else None
