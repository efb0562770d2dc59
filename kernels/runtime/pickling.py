"""Sends a user's kernels and functions to worker processes, which must not import the script or cell that defines them.

A kernel travels as its source, with the helper kernels and constants that it names. The same walk gives its hash.
"""

import ast
import inspect
import io
import linecache
import pickle
import pkgutil
import re
import sys
import sysconfig
import tempfile
import textwrap
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle
import triton
from triton.runtime.jit import JITCallable, JITFunction, KernelInterface

from blocktune.kernels.base_types import digest

_LIBRARIES = {"blocktune", "numpy", "torch", "triton", *sys.stdlib_module_names}
_INSTALLED = tuple(sysconfig.get_path(name) for name in ("purelib", "platlib"))
_JIT_OPTIONS = ("do_not_specialize", "do_not_specialize_on_alignment", "debug", "noinline")
ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class _PartOfModule(NamedTuple):
    """The members of a user's module that a kernel names."""

    name: str
    members: dict[str, Any]


class KernelPickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _PartOfModule):
            return ModuleType, (value.name,), value.members
        if is_kernel(value):
            return _reduced(value)
        module = sys.modules.get(value.__module__) if isinstance(value, FunctionType | type) else None
        if not module or _is_library(module.__name__) or str(getattr(module, "__file__", "")).startswith(_INSTALLED):
            return super().reducer_override(value)
        if module.__name__ in cloudpickle.list_registry_pickle_by_value():
            return super().reducer_override(value)
        cloudpickle.register_pickle_by_value(module)
        try:
            return super().reducer_override(value)
        finally:
            cloudpickle.unregister_pickle_by_value(module)


class InFile:
    """Unpickles as a value that it keeps in a temporary file, which each worker reads once, so jobs stay small."""

    def __init__(self, value: object) -> None:
        self._file = tempfile.NamedTemporaryFile(prefix="blocktune-")  # noqa: SIM115
        Path(self._file.name).write_bytes(dumps(value))

    def __reduce__(self) -> tuple[Any, ...]:
        return _read_once, (self._file.name,)


in_file = cache(InFile)


@cache
def _read_once(path: str) -> Any:
    return pickle.loads(Path(path).read_bytes())


def dumps(value: object) -> bytes:
    KernelPickler(stream := io.BytesIO()).dump(value)
    return stream.getvalue()


def is_kernel(value: object) -> bool:
    """Tells whether it is a `jit` function, compiled or interpreted, or a `constexpr_function`."""
    return isinstance(value, JITCallable | KernelInterface) and inspect.isfunction(getattr(value, "fn", None))


def source_hash(kernel: Any) -> str:
    """Hashes the code and the constants of a kernel and its helpers. Comments, lines and paths do not count."""
    seen: list[Any] = []

    def described(value: Any) -> object:
        if isinstance(value, triton.language.constexpr):
            return described(value.value)
        if isinstance(value, _PartOfModule):
            return [(name, described(member)) for name, member in sorted(value.members.items())]
        if isinstance(value, tuple | list):
            return list(map(described, value))
        if is_kernel(value) and not _is_library(value.fn.__module__) and value.fn not in seen:
            seen.append(value.fn)
            return ast.unparse(_definition(value)), described(_PartOfModule("", _scope(value)))
        name = getattr(value, "__name__", None) or ADDRESS.sub("", repr(value))
        return name, described(getattr(value, "hash_attrs", []))  # An aggregate lists its methods there.

    return digest(described(kernel))[:16]


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _source(kernel: Any) -> tuple[list[str], int]:
    """Returns the lines that the kernel had when it was defined, and the number of the first."""
    if isinstance(kernel, JITCallable):
        return kernel.raw_src, kernel.starting_line_number
    return inspect.getsourcelines(kernel.fn)


def _definition(kernel: Any) -> ast.FunctionDef:
    source = kernel.src if isinstance(kernel, JITCallable) else textwrap.dedent("".join(_source(kernel)[0]))
    definition: Any = ast.parse(source).body[0]
    definition.decorator_list = []
    return definition


def _scope(kernel: Any) -> dict[str, Any]:
    """Returns the globals and closure variables that the kernel's source names, in annotations too."""
    definition, function = _definition(kernel), kernel.fn
    stored = (node.id for node in ast.walk(definition) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
    local = {*function.__code__.co_varnames, *stored}
    paths = [path for node in definition.body for path in _dotted_names(node) if path[0] not in local]
    closure = (cell.cell_contents for cell in function.__closure__ or ())
    scope = function.__globals__ | dict(zip(function.__code__.co_freevars, closure, strict=True))
    # A default may name a variable of an enclosing function, which no closure keeps.
    defaults = zip(definition.args.defaults, function.__defaults__ or (), strict=False)
    scope = {node.id: value for node, value in defaults if isinstance(node, ast.Name)} | scope
    return _members(lambda name: scope.get(name, ...), [*paths, *_dotted_names(definition.args)])


def _dotted_names(node: ast.AST) -> Iterable[list[str]]:
    root, attributes = node, list[str]()
    while isinstance(root, ast.Attribute):
        attributes.insert(0, root.attr)
        root = root.value
    if isinstance(root, ast.Name):
        return [[root.id, *attributes]]
    return [path for child in ast.iter_child_nodes(root) for path in _dotted_names(child)]


def _members(get: Callable[[str], Any], paths: list[list[str]]) -> dict[str, Any]:
    def member(name: str) -> Any:
        value, rests = get(name), [path[1:] for path in paths if path[0] == name]
        if isinstance(value, ModuleType) and not _is_library(value.__name__) and all(rests):
            return _PartOfModule(value.__name__, _members(lambda inner: getattr(value, inner, ...), rests))
        return value

    return {name: member(name) for name in sorted({path[0] for path in paths}) if get(name) is not ...}


def _reduced(kernel: Any) -> tuple[Any, ...]:
    function = kernel.fn
    if function.__module__.partition(".")[0] == "triton":
        return getattr, (sys.modules[function.__module__], function.__name__)
    if isinstance(kernel, JITFunction):
        options = {name: getattr(kernel, name) for name in _JIT_OPTIONS} | {"repr": kernel._repr}
        decorator = "triton.experimental.gluon:jit" if kernel.is_gluon() else "triton:jit"
    else:
        options = getattr(kernel, "kwargs", {})
        decorator = "triton:constexpr_function" if isinstance(kernel, JITCallable) else "triton:jit"
    names = ("__annotations__", "__defaults__", "__kwdefaults__", "__module__", "__name__", "__qualname__")
    source = _Source(function.__code__.co_filename, *_source(kernel))
    parts = function.__code__, {name: getattr(function, name) for name in names}, source, decorator, options
    # The scope comes after the kernel, which it may name.
    return _rebuilt, parts, (_scope(kernel), source, getattr(kernel, "src", None)), None, None, _complete


class _Source(NamedTuple):
    file: str
    lines: list[str]
    first: int

    def show_to_inspect(self) -> None:
        """Stands in for the file, which may have changed or may never have existed."""
        linecache.cache[self.file] = 0, None, ["\n"] * (self.first - 1) + self.lines, self.file


def _rebuilt(
    code: CodeType, attributes: dict[str, Any], source: _Source, decorator: str, options: dict[str, Any]
) -> Any:
    """Defines the kernel at the file and line that it had, so that the caller finds its binaries in Triton's cache."""
    # The interpreter looks for triton.language among the globals.
    scope = {"__name__": attributes["__module__"], "__language__": triton.language}
    cells = tuple(CellType() for _ in code.co_freevars)
    function = FunctionType(code.replace(co_filename=source.file), scope, closure=cells)
    for name, value in attributes.items():
        setattr(function, name, value)
    source.show_to_inspect()
    return pkgutil.resolve_name(decorator)(function, **options)


def _complete(kernel: Any, state: tuple[dict[str, Any], _Source, str | None]) -> None:
    (scope, source, edited), function = state, kernel.fn
    function.__globals__.update(scope)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        cell.cell_contents = scope.get(name)
    if not isinstance(kernel, JITCallable):  # The interpreter would read the source only at the first call.
        source.show_to_inspect()
        kernel.rewrite()
    elif edited:  # Code generators change it after the definition.
        kernel._unsafe_update_src(edited)
