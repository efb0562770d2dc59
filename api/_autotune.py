"""The `autotune` decorator, which finds a stored config for each call of a user's kernel, or tunes one."""

import inspect
import logging
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import torch
import triton
from triton.runtime.autotuner import Heuristics
from triton.runtime.jit import JITFunction, KernelInterface

from blocktune.configs.lookup import reload
from blocktune.configs.records import Record
from blocktune.configs.stored_kernels import kernel_operation, nearest_entry, stored_entry
from blocktune.configs.tables import gpu_named
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import GpuError, InputError, SearchError, checked_size, require_choice
from blocktune.kernels.gpus import Gpu, gpu_at
from blocktune.kernels.runtime.pickling import is_kernel, source_hash
from blocktune.kernels.runtime.subprocesses import is_worker
from blocktune.kernels.tensors import require_one_device
from blocktune.kernels.user.arguments import tensors_in
from blocktune.spaces.triton_configs import TritonConfigs, stored_value
from blocktune.tuner.autotune.call import KernelCall, Settings

log = logging.getLogger("blocktune")

_SCALARS = (int, float, bool, str, type(None))
_one_search_at_a_time = threading.RLock()


def autotune(
    configs: Iterable[triton.Config] | None = None,
    key: Sequence[str] = (),
    prune_configs_by: Mapping[str, Any] | None = None,
    reset_to_zero: Sequence[str] | None = None,
    restore_value: Sequence[str] | None = None,
    pre_hook: Callable[..., object] | None = None,
    post_hook: Callable[..., object] | None = None,
    warmup: None = None,
    rep: None = None,
    use_cuda_graph: bool = False,
    do_bench: None = None,
    cache_results: bool = False,
    *,
    space: Mapping[str, Any] | str | os.PathLike[str] | None = None,
    legal: Callable[[dict[str, Any]], object] | None = None,
    reference: Callable[[dict[str, Any]], Mapping[str, Any]] | None = None,
    rtol: float | None = None,
    atol: float | None = None,
    scratch: Sequence[str] | None = None,
    trials: int | None = None,
    timeout: float | None = None,
    gpu: str | None = None,
) -> Callable[[Any], "Autotuner"]:
    """Tunes a Triton or Gluon kernel at its first call with each key, and checks the answer of each config.

    The positional arguments are `triton.autotune`'s. Configs are always timed in CUDA graphs and always stored.

    `space` gives each axis its values, in place of `configs`, and `legal(args)` rules out configs. `reference(args)`
    returns what the kernel must leave in its outputs, by name; without it the majority of the configs decides. An
    element may be off by `atol + rtol * |expected|`. The arguments in `scratch` may hold anything afterwards. A search
    runs `trials` configs, and gives each `timeout` seconds. CPU tensors run in the interpreter, and compile for `gpu`.
    """
    if is_kernel(configs):
        raise InputError("autotune is used without arguments, expected @blocktune.autotune(configs=..., key=...).")
    for name, value in {"warmup": warmup, "rep": rep, "do_bench": do_bench}.items():
        if value is not None:
            raise InputError(f"{name} cannot be honoured, since blocktune times configs in its own way; leave it out.")
    functions = {"pre_hook": pre_hook, "post_hook": post_hook, "legal": legal, "reference": reference}
    for name, function in functions.items():
        if function is not None and not callable(function):
            raise InputError(f"{name} is a {type(function).__name__}, expected a function of the kernel's arguments.")
    for name, number in {"rtol": rtol, "atol": atol, "timeout": timeout}.items():
        if number is not None and not (isinstance(number, int | float) and 0 <= number < math.inf):
            raise InputError(f"{name} is {number!r}, expected a number from 0 up.")
    if timeout == 0:
        raise InputError("timeout is 0, expected some seconds.")

    def decorate(fn: Any) -> Autotuner:
        kernel, _ = _unwrapped(fn)
        if not (is_kernel(kernel) and isinstance(kernel, KernelInterface)):
            raise InputError(f"autotune is applied to a {type(kernel).__name__}, expected it above @triton.jit.")

        def names(what: str, given: Sequence[str] | None) -> tuple[str, ...]:
            listed = (given,) if isinstance(given, str) else tuple(given or ())
            for name in listed:
                require_choice(f"A name in {what}", name, kernel.arg_names)
            return listed

        settings = Settings(
            names("reset_to_zero", reset_to_zero), names("restore_value", restore_value), names("scratch", scratch),
            pre_hook, post_hook, reference, rtol, atol, None if trials is None else checked_size("trials", trials, 1),
            timeout,
        )  # fmt: skip
        candidates = TritonConfigs(configs, space, prune_configs_by, legal, kernel.arg_names)
        return Autotuner(fn, kernel, names("key", key), candidates, settings, gpu)

    return decorate


class Autotuner(KernelInterface):
    """A kernel that is launched as `kernel[grid](...)`. `best_config` is the `triton.Config` of its last launch."""

    def __init__(
        self, fn: Any, kernel: Any, keys: Sequence[str], configs: TritonConfigs, settings: Settings, gpu: str | None
    ) -> None:
        self.fn, self.base_fn, self.arg_names, self.keys = fn, kernel.fn, kernel.arg_names, keys
        self._kernel, self._configs, self._settings, self._gpu = kernel, configs, settings, gpu
        self.cache: dict[tuple[Any, ...], triton.Config] = {}
        self.best_config: triton.Config | None = None
        parameters = inspect.signature(kernel.fn).parameters
        self._defaults = {name: p.default for name, p in parameters.items() if p.default is not p.empty}
        self._key_places = [(self.arg_names.index(name), name) for name in keys]

    @property
    def configs(self) -> list[triton.Config]:
        return self._configs.all

    def run(self, *args: Any, grid: Any, warmup: bool = False, **kwargs: Any) -> Any:
        if warmup:
            return self.warmup(*args, grid=grid, **kwargs)
        # Every launch takes this path, so it builds one tuple and no dict. torch.compile can trace it.
        parts = [args[place] if place < len(args) else kwargs.get(name) for place, name in self._key_places]
        device = None
        for value in (*args, *kwargs.values()) if kwargs else args:
            if type(value) not in _SCALARS:
                if isinstance(value, torch.Tensor):
                    parts.append(value.dtype)
                    device = value.get_device() if device is None else device
                else:
                    tensors = tensors_in(value)
                    parts += [getattr(value, "dtype", None), *[tensor.dtype for tensor in tensors]]
                    device = tensors[0].get_device() if device is None and tensors else device
            elif value is None:
                parts.append(None)
        key = (*parts, *kwargs, device)
        config = self.cache.get(key)
        if config is None:
            config = _untraced(self._config_for)(key, args, grid, kwargs, device)
        self.best_config, options = config, config.all_kwargs()
        if config.pre_hook is not None:
            config.pre_hook({**dict(zip(self.arg_names, args)), **kwargs, **options})  # noqa: B905
        if device == -1 and isinstance(self._kernel, JITFunction):
            return _untraced(self._interpret)(config, args, grid, kwargs)
        if torch.compiler.is_dynamo_compiling() and config.num_ctas == 1:
            del options["num_ctas"]  # It cannot trace a launch that names it.
        return self.fn.run(*args, grid=grid, warmup=False, **kwargs, **options)

    def warmup(self, *args: Any, grid: Any, **kwargs: Any) -> list[Any]:
        """Compiles every config that suits these arguments, as Triton's does. It tunes nothing."""
        configs = self._configs.for_call(dict(zip(self.arg_names, args, strict=False)), kwargs, self._defaults)
        return [self.fn.warmup(*args, grid=grid, **kwargs, **config.all_kwargs()) for config in configs.values()]

    def _call(self, args: Sequence[Any], grid: Any, kwargs: dict[str, Any]) -> KernelCall:
        _, heuristics = _unwrapped(self.fn)
        arguments = dict(zip(self.arg_names, args, strict=False))
        if len(args) > len(self.arg_names) or arguments.keys() & kwargs:
            inspect.signature(self.base_fn).bind_partial(*args, **{name: None for name in kwargs if name in arguments})
        return KernelCall(self._kernel, heuristics, grid, arguments | kwargs, self._defaults)

    def _interpret(self, config: triton.Config, args: Sequence[Any], grid: Any, kwargs: dict[str, Any]) -> None:
        self._call(args, grid, kwargs).interpret(config)

    def _config_for(
        self, key: tuple[Any, ...], args: Sequence[Any], grid: Any, kwargs: dict[str, Any], device: int | None
    ) -> triton.Config:
        call = self._call(args, grid, kwargs)
        name, items = self.base_fn.__name__, list(call.arguments.items())
        if device is None:
            raise InputError(f"{name} is called with no tensor, expected one in which its result can be checked.")
        if device == -1 and getattr(self._kernel, "is_gluon", bool)():
            raise GpuError(f"{name} is a Gluon kernel, which the interpreter cannot run, expected tensors on a GPU.")
        require_one_device(
            **{n: t for n, value in items for t in tensors_in(value) if not (device >= 0 and t.is_pinned())}
        )
        configs = self._configs.for_call(dict(items[: len(args)]), kwargs, self._defaults)
        first = next(iter(configs.values()))
        given = {*self._defaults, *call.arguments, *first.all_kwargs(), *dict(call.heuristics)}
        if missing := [each for each in self.arg_names if each not in given]:
            raise InputError(f"{name} has no value for {missing[0]}, expected it from the call or from the configs.")
        problem, on_gpu = self._problem(call), device >= 0
        gpu = gpu_at(device) if on_gpu else gpu_named(self._gpu)

        entry = stored_entry(problem, gpu, configs, on_gpu)
        if entry is None and not math.prod(call.launch(first, call.arguments)[0]):
            return first  # An empty grid runs nothing, and so proves nothing of a config.
        if entry is None and on_gpu and torch.cuda.is_current_stream_capturing():
            if (entry := nearest_entry(problem, gpu, configs)) is None:
                raise SearchError(f"{problem} has no config, and a graph is being captured; call it once before that.")
            log.warning(
                "%s is not tuned, and a graph is being captured, so it uses the config of %s.", problem, entry.problem
            )
            return configs[entry.config]
        if entry is None:
            with _one_search_at_a_time:
                reload()  # Another process or thread may have tuned it since the tables were read.
                entry = stored_entry(problem, gpu, configs, on_gpu) or self._tune(call, configs, problem, gpu, device)
        self.cache[key] = configs[entry.config]
        return self.cache[key]

    def _problem(self, call: KernelCall) -> BaseProblem:
        arguments = self._defaults | call.arguments
        if missing := [name for name in self.keys if name not in arguments]:
            raise InputError(f"key names {missing[0]}, which the call does not pass, expected only such arguments.")
        fields = {name: stored_value(f"The key {name}", arguments[name]) for name in self.keys}
        dtypes = (
            f"{name}:{str(getattr(value, 'dtype', tensor.dtype)).removeprefix('torch.')}"
            for name, value in ((name, arguments.get(name)) for name in self.arg_names)
            for tensor in tensors_in(value)
        )
        settings = self._settings
        checks = self._configs.digest, settings.rtol, settings.atol, settings.scratch
        op = kernel_operation(self.base_fn.__name__, checks, settings.reference is not None)
        return op.parse_problem(fields | {"dtypes": ",".join(dtypes), "source_hash": source_hash(self._kernel)})

    def _tune(self, call: KernelCall, configs: Any, problem: BaseProblem, gpu: Gpu, device: int) -> Record:
        from blocktune.tuner.autotune.search import tune  # Imported late: it needs optuna.

        if is_worker():
            raise SearchError(f"A worker was asked to tune {problem}, since a hook imports a module that launches it.")
        started = time.monotonic()
        with torch.no_grad():
            winner = tune(call, configs, self._settings, problem, gpu, device if device >= 0 else None)
        message = f"Tuned {problem} in {time.monotonic() - started:.1f} s: {winner.config}"
        (print if triton.knobs.autotuning.print else log.info)(message)
        return winner


def _unwrapped(fn: Any) -> tuple[Any, list[Any]]:
    """Returns what lies under any `triton.heuristics`, and their names and functions in the order that they apply."""
    heuristics: list[Any] = []
    while isinstance(fn, Heuristics):
        heuristics += fn.values.items()
        fn = fn.fn
    return fn, heuristics


def _untraced(function: Callable[..., Any]) -> Callable[..., Any]:
    """Keeps torch.compile out of a function, without importing it, which takes seconds."""
    return torch.compiler.disable(function) if "torch._dynamo" in sys.modules else function
