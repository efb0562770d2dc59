"""One call of a user's kernel as an operation. Its data lies in a folder, so that a job sends a worker only a name."""

import pickle
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
import triton

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Axes, Inputs, Operation, Points
from blocktune.kernels.runtime.call import Call
from blocktune.kernels.user.arguments import SavedArguments
from blocktune.kernels.user.checker import ArgumentChecker, Expectations

Hook = Callable[..., object] | None


class Launch(NamedTuple):
    """What the caller's process has worked out for one config."""

    grid: tuple[int, ...]
    options: dict[str, Any]  # the config's values, and those of the heuristics
    hook: int  # the place of its `pre_hook` among `Hooks.of_configs`


class Hooks(NamedTuple):
    of_configs: list[Hook]
    pre_hook: Hook
    post_hook: Hook


class SavedCall(NamedTuple):
    kernel: Any
    launches: dict[BaseConfig, Launch]
    arguments: SavedArguments  # of the arguments by name, and the `Hooks`
    zeroed: list[int]  # the views of `reset_to_zero`


class KernelOperation(Operation):
    """Its inputs are "arguments", by name, and the "buffers" that hold their tensors."""

    def __init__(self, name: str, version: str, data: Path, configs: Sequence[BaseConfig], expected: Expectations):
        super().__init__(name)
        self.kernel_version, self.data, self._configs, self.expected = version, data, tuple(configs), expected

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_configs": ()}

    @property
    def saved(self) -> SavedCall:
        return _saved_call(self.data)

    def configs(self, kind: Any, gpu: Gpu, overrides: Sequence[Axes]) -> Points:
        return Points(self._configs, Counter())

    def make_inputs(self, problem: Any, device: str) -> Inputs:
        if device == "meta":
            return self._inputs_in(self.saved.arguments.empty_buffers(device))
        return self._inputs_in([buffer.clone() for buffer in _original_buffers(self.data, device)])

    def renew_guards(self, device: str) -> None:
        self.saved.arguments.fill_guards(_original_buffers(self.data, device))

    def copy_inputs(self, inputs: Inputs) -> Inputs:
        return self._inputs_in([buffer.clone() for buffer in inputs["buffers"]])

    def calls(self, inputs: Inputs, config: BaseConfig, gpu: Gpu) -> Sequence[Call]:
        if (launch := self.saved.launches.get(config)) is None:
            raise LookupError("it is not among the kernel's configs")
        arguments = inputs["arguments"] | launch.options
        if hook := inputs["hooks"].of_configs[launch.hook]:
            # For a compile, only its changes to descriptors matter, and the tensors have no values to read.
            with suppress(*[RuntimeError] * inputs["buffers"][0].is_meta):
                hook(arguments)
        return [_NotingCall(self.saved.kernel, launch.grid, (), inputs["arguments"] | launch.options, inputs)]

    def checker(self, inputs: Inputs) -> ArgumentChecker:
        originals = _original_buffers(self.data, inputs["buffers"][0].device.type)
        options = {config: launch.options for config, launch in self.saved.launches.items()}
        return ArgumentChecker(self.data, self.saved.arguments, originals, self.expected, options)

    def _inputs_in(self, buffers: list[torch.Tensor]) -> Inputs:
        arguments, hooks = self.saved.arguments.value_in(buffers)
        return {"arguments": arguments, "hooks": hooks, "buffers": buffers}


@dataclass(frozen=True)
class _NotingCall(Call):
    """Leaves the binary in the inputs for the checker, and tells a waiting `post_hook` of an error."""

    inputs: Any = None

    def run(self) -> None:
        try:
            self.inputs["binary"] = self._call(warmup=False)
        except Exception as error:
            ArgumentChecker.finish(self.inputs, error)
            raise


@lru_cache(maxsize=1)
def _saved_call(data: Path) -> SavedCall:
    return pickle.loads((data / "call").read_bytes())


@lru_cache(maxsize=1)
def _original_buffers(data: Path, device: str) -> list[torch.Tensor]:
    # A kernel that makes its own descriptors needs an allocator, and the caller's belongs to its process.
    triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8, device=device))
    saved = _saved_call(data)
    buffers = saved.arguments.load_buffers(data, device)
    for view in map(saved.arguments.views.__getitem__, saved.zeroed):
        view.as_bytes(buffers[view.buffer]).zero_()
    return buffers
