"""Does the part of tuning that needs the caller's own functions, and saves the call for the workers."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
import triton

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.errors import InputError
from blocktune.kernels.runtime.interpreter import interpret
from blocktune.kernels.runtime.pickling import dumps
from blocktune.kernels.tensors import require_shape
from blocktune.kernels.user.arguments import bytes_of, map_tensors, save_arguments, tensors_in
from blocktune.kernels.user.checker import Expectations
from blocktune.kernels.user.op import Hook, Hooks, Launch, SavedCall


@dataclass(frozen=True)
class Settings:
    """The arguments of `autotune` that say how a config is checked and how long a search is."""

    reset_to_zero: Sequence[str]
    restore_value: Sequence[str]
    scratch: Sequence[str]
    pre_hook: Hook
    post_hook: Hook
    reference: Callable[[dict[str, Any]], Any] | None
    rtol: float | None
    atol: float | None
    trials: int | None
    timeout: float | None


@dataclass(frozen=True)
class KernelCall:
    kernel: Any  # the `jit` function
    heuristics: Sequence[tuple[str, Callable[[dict[str, Any]], Any]]]  # those under `autotune`, in their order
    grid: Any
    arguments: dict[str, Any]  # by name, with launch options
    defaults: dict[str, Any]

    def launch(self, config: triton.Config, arguments: dict[str, Any]) -> tuple[tuple[int, ...], dict[str, Any]]:
        """Returns the grid, and the values that the config and the heuristics add to the arguments."""
        options = config.all_kwargs()
        for name, heuristic in self.heuristics:
            options[name] = heuristic(arguments | options)
        grid = self.grid(self.defaults | arguments | options) if callable(self.grid) else self.grid
        return tuple(map(int, grid)), options

    def interpret(self, config: triton.Config) -> None:
        """Launches on CPU tensors, in the interpreter's process."""
        grid, options = self.launch(config, self.arguments)
        with TemporaryDirectory(prefix="blocktune-") as folder:
            saved, storages = save_arguments(Path(folder), self.arguments | options, (self.kernel, grid))
            results = interpret("blocktune.tuner.autotune.jobs:launch_on_cpu", Path(folder), saved)
        for storage, result in zip(storages, results, strict=True):
            if result is not None:
                bytes_of(storage).copy_(result)


def save_call(
    folder: Path, call: KernelCall, configs: Mapping[BaseConfig, triton.Config], settings: Settings
) -> tuple[SavedCall, Expectations]:
    """Saves the kernel, its arguments and the reference's results. The caller's functions get copies of the tensors."""
    hooks = {hook: number for number, hook in enumerate(dict.fromkeys(c.pre_hook for c in configs.values()))}
    saved = save_arguments(folder, call.arguments, Hooks(list(hooks), settings.pre_hook, settings.post_hook))[0]

    def views_of(names: Sequence[str]) -> list[int]:
        return [number for name in names for number in saved.named.get(name, ())]

    expected = Expectations(settings.rtol, settings.atol, scratch=set(views_of(settings.scratch)))
    if settings.reference:
        arguments = call.defaults | _copies(call.arguments)
        for tensor in tensors_in(tuple(arguments.get(name) for name in settings.reset_to_zero)):
            tensor.zero_()
        if settings.pre_hook:
            settings.pre_hook(arguments | call.launch(next(iter(configs.values())), arguments)[1])
        for number, (name, result) in _results(settings.reference(arguments), saved.named).items():
            require_shape(f"The reference for {name}", result, saved.views[number].shape)
            expected.results[number] = f"reference-{number}"
            torch.save(result.detach().clone(), folder / expected.results[number])
    expected.unchecked = set(range(len(saved.views))) - expected.results.keys() - expected.scratch

    # A hook may set a descriptor's block shape, which the grid or a heuristic may read.
    has_descriptors = any(hasattr(value, "block_shape") for value in call.arguments.values())
    arguments, launches = _copies(call.arguments) if has_descriptors else call.arguments, {}
    for point, config in configs.items():
        if has_descriptors and config.pre_hook:
            config.pre_hook(arguments | config.all_kwargs())
        launches[point] = Launch(*call.launch(config, arguments), hooks[config.pre_hook])
        if held := [option for option, value in launches[point].options.items() if tensors_in(value)]:
            raise InputError(f"A config or a heuristic gives {held[0]} a tensor, expected it from the call.")
    whole = SavedCall(call.kernel, launches, saved, views_of(settings.reset_to_zero))
    try:
        (folder / "call").write_bytes(dumps(whole))
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"The kernel or one of its constants cannot be sent to a worker: {error}.") from error
    return whole, expected


def _copies(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: map_tensors(value, lambda tensor: tensor.detach().clone()) for name, value in arguments.items()}


def _results(returned: object, named: Mapping[str, list[int]]) -> dict[int, tuple[str, torch.Tensor]]:
    """Returns each of the reference's tensors with its argument's name, by the number of its view."""
    if not isinstance(returned, Mapping) or not returned:
        raise InputError(
            f"reference returned a {type(returned).__name__}, expected a mapping such as {{'out': tensor}}."
        )
    results: dict[int, tuple[str, torch.Tensor]] = {}
    for name, value in returned.items():
        if not named.get(name):
            tensors = ", ".join(argument for argument, views in named.items() if views)
            raise InputError(f"reference names {name!r}, expected one of the tensor arguments {tensors}.")
        if len(found := tensors_in(value)) != len(named[name]):
            raise InputError(
                f"The reference for {name} is a {type(value).__name__}, expected a tensor for each of its own."
            )
        results |= {number: (name, tensor) for number, tensor in zip(named[name], found, strict=True)}
    return results
