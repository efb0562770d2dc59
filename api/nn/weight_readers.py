"""Finds the layers whose `.weight` a model's own code uses, since a converted layer has no such tensor to give.

It reads bytecode, which needs neither the source nor an input to run the model on. A branch that is never taken counts
too, so an uncertain layer is left unconverted.
"""

import dis
import re
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType

from torch import nn

_READS = {"weight", "parameters"}
_CONTAINERS = (nn.ModuleList, nn.ModuleDict, nn.Sequential)
_ANY_CHILD = {"getattr", "children", "named_children", "get_submodule"}
# A model's other public methods may be called at run time, as its `forward` is.
_SETUP = re.compile(r"(^|_)(init|initialize|reset|load|save|tie|resize|from|weights?|embeddings|adapter|merge)(_|$)")
# An adapter's forward calls `unmerge` only to undo a merge, and its `weight` counts only where that is read.
_NOT_FOLLOWED = {"unmerge", "weight", "__init__"}

Names = frozenset[str]


def layers_with_read_weights(model: nn.Module) -> set[str]:
    """Returns the names of the modules whose weight is read by the code of a module above them."""
    entries = {name for name in vars(type(model)) if not (name.startswith("_") or _SETUP.search(name))}
    code = _reachable_code({type(module) for module in model.modules()}, entries | {"forward"})
    readers = {
        kind: {block.co_name for block in blocks if frozenset() in _reads(block)} for kind, blocks in code.items()
    }
    found: set[str] = set()
    known: dict[tuple[type, Names], set[Names]] = {}
    for prefix, module in model.named_modules(remove_duplicate=False):
        kind = type(module)
        children = frozenset(name for name, child in module.named_children() if "forward" in readers[type(child)])
        if (kind, children) not in known:
            known[kind, children] = _paths_read(code[kind], readers[kind] | children)
        for path in known[kind, children]:
            computed = path & _ANY_CHILD and path.isdisjoint(module._modules)
            found.update(_modules_on(path.union(module._modules) if computed else path, module, prefix))
    return found


def _modules_on(path: Names, module: nn.Module, prefix: str) -> Iterator[str]:
    """Yields the modules that these attribute names lead to, with any index into a container."""
    for name, child in module._modules.items():
        if child is not None and (name in path or (isinstance(module, _CONTAINERS) and path)):
            full_name = f"{prefix}.{name}".removeprefix(".")
            if isinstance(getattr(type(child), "weight", None), property):  # A wrapper gives its layer's weight.
                yield from (inner for inner, _ in child.named_modules(prefix=full_name))
            yield full_name
            yield from _modules_on(path, child, full_name)


def _reachable_code(kinds: set[type], entries: set[str]) -> dict[type, set[CodeType]]:
    """Returns for each class the methods that any running code names, and the functions that those use."""
    code: dict[type, set[CodeType]] = {kind: set() for kind in kinds}
    followed = set(_NOT_FOLLOWED)
    while entries := entries - followed:
        followed |= entries
        for kind in kinds:
            for base in set(kind.__mro__) - {nn.Module, object}:
                for name in entries & vars(base).keys():
                    _collect(vars(base)[name], code[kind])
        entries = {name for blocks in code.values() for block in blocks for name in block.co_names}
    return code


def _collect(function: object, blocks: set[CodeType], seen: set[int] | None = None) -> None:
    """Adds a function's code, what it wraps, and the global functions that it names."""
    seen = set() if seen is None else seen
    if isinstance(function, property | staticmethod | classmethod):
        function = function.fget if isinstance(function, property) else function.__func__
    if not isinstance(function, FunctionType) or id(function) in seen:
        return
    seen.add(id(function))
    own = list(_nested(function.__code__))
    blocks.update(own)
    used = [function.__globals__.get(name) for block in own for name in block.co_names]
    for other in (getattr(function, "__wrapped__", None), *used):
        _collect(other, blocks, seen)
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The cell is empty.
            _collect(cell.cell_contents, blocks, seen)


def _nested(block: CodeType) -> Iterator[CodeType]:
    yield block
    for constant in block.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _paths_read(blocks: set[CodeType], readers: set[str]) -> set[Names]:
    """Returns the attribute names that lead to each weight that is read. `readers` read that of an argument."""
    paths = {path for block in blocks for path in _reads(block) if path}
    for block in blocks:
        inner = {constant.co_name for constant in block.co_consts if isinstance(constant, CodeType)}
        if inner & readers:  # A comprehension or a closure may be given anything that its function names.
            paths.add(frozenset(block.co_names))
        elif not readers.isdisjoint(block.co_names):
            statements = _statements(list(dis.get_instructions(block)), through_calls=False)[0]
            paths |= {names for names in statements if names & readers}
    # A method such as `get_encoder` stands for what it names.
    return {path.union(*(block.co_names for block in blocks if block.co_name in path)) for path in paths}


def _reads(block: CodeType) -> set[Names]:
    """Returns the names in the expression before each `.weight`. They are none for the weight of an argument."""
    if _READS.isdisjoint(block.co_names) and "weight" not in block.co_consts:
        return set()
    steps = list(dis.get_instructions(block))
    variables, reads = _statements(steps, through_calls=True)[1], set()
    for end, step in enumerate(steps):
        by_string = step.opname == "LOAD_CONST" and step.argval == "weight" and "getattr" in block.co_names
        if by_string or (step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in _READS):
            start, depth = end, 0
            while start and depth < 1:
                start -= 1
                depth += dis.stack_effect(steps[start].opcode, steps[start].arg, jump=False)
            names = frozenset().union(*(_names(part, variables) for part in steps[start:end]))
            if not names and any("self" in _operands(part) for part in steps[start:end]):
                reads |= {frozenset(["children"])} if end - start > 1 else set()  # self[0].weight, or self.weight
            elif names or step.argval == "weight":
                reads.add(names)
    return reads


def _statements(steps: list[dis.Instruction], through_calls: bool) -> tuple[list[Names], dict[str, Names]]:
    """Returns the names that each statement uses, and those that each local variable is made from.

    A call's result is mostly an activation, which would bring along the names of all the layers before it.
    """
    statements: list[Names] = [frozenset()]
    variables: dict[str, Names] = {}
    ended = called = False
    for step in steps:
        if step.opname.startswith(("STORE_FAST", "STORE_DEREF")) and (through_calls or not called):
            variables |= {name: variables.get(name, frozenset()) | statements[-1] for name in _operands(step)}
        called |= step.opname.startswith("CALL")
        if step.opname.startswith(("STORE_", "POP_TOP", "RETURN_")):
            ended = True
        elif step.opname.startswith("LOAD_"):
            if ended:
                statements.append(frozenset())
                called = False
            statements[-1] |= _names(step, variables)
            ended = False
    return statements, variables


def _names(step: dis.Instruction, variables: dict[str, Names]) -> Names:
    if step.opcode in dis.hasname or (step.opname == "LOAD_CONST" and isinstance(step.argval, str)):
        return frozenset([step.argval])
    return frozenset().union(*(variables.get(name, ()) for name in _operands(step)))


def _operands(step: dis.Instruction) -> tuple[str, ...]:
    """Returns the local variables that an instruction uses. From Python 3.13 on, they may be two."""
    if "_FAST" not in step.opname and "_DEREF" not in step.opname:
        return ()
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)
