"""Checks every byte that a user's kernel was given: its outputs against what is expected, and the rest for changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import torch

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.checking import Checker, Reference
from blocktune.kernels.operation import Inputs
from blocktune.kernels.user.arguments import SavedArguments

# A dot of fp32 operands keeps only 10 bits of their mantissas, unless it asks for more.
TF32_TOLERANCE = 2.0**-8


@dataclass
class Expectations:
    """What a launch must leave in the tensors, by the numbers of their views. Any other must stay as it was."""

    rtol: float | None
    atol: float | None
    results: dict[int, str] = field(default_factory=dict)  # the file of its right values, or "" for the original
    unchecked: set[int] = field(default_factory=set)
    scratch: set[int] = field(default_factory=set)  # unchecked, with all of their storage
    overwritten: dict[int, str] = field(default_factory=dict)  # the file that marks the elements that are never read


class ArgumentChecker(Checker):
    is_repeatable = False

    def __init__(
        self, folder: Path, saved: SavedArguments, originals: list[torch.Tensor], expected: Expectations,
        options: Mapping[Any, dict[str, Any]],
    ) -> None:  # fmt: skip
        self._folder, self.views, self.originals, self._options = folder, saved.views, originals, options
        self._expected, self._references = expected, dict[tuple[int, str, bool], Reference]()
        self.masks = {number: self._load(name) for number, name in expected.overwritten.items()}
        self._writable: dict[int, torch.Tensor] = {}  # by buffer, for each byte
        for number in (*expected.results, *expected.unchecked, *expected.scratch):
            view = self.views[number]
            if view.buffer not in self._writable:
                self._writable[view.buffer] = torch.zeros_like(originals[view.buffer], dtype=torch.bool)
            writable = self._writable[view.buffer]
            (writable[saved.spans[view.buffer]] if number in expected.scratch else view.as_bytes(writable)).fill_(True)

    def reset(self, inputs: Inputs, config: BaseConfig | None = None) -> None:
        """Restores the caller's values, and makes those wrong that the kernel must overwrite."""
        self.finish(inputs)
        for buffer in self._writable:
            inputs["buffers"][buffer].copy_(self.originals[buffer])
        for number, mask in self.masks.items():
            view = self.views[number]
            view.as_bytes(inputs["buffers"][view.buffer]).masked_fill_(mask[..., None], wrong_byte(view.dtype))
        hooks, arguments = inputs["hooks"], inputs["arguments"] | self._options.get(config, {})
        if hooks.pre_hook:
            hooks.pre_hook(arguments)
        inputs["post_hook"] = hooks.post_hook and partial(hooks.post_hook, arguments)

    @staticmethod
    def finish(inputs: Inputs, error: Exception | None = None) -> None:
        """Runs the `post_hook` of the last launch. That waits until now, since it may undo what the launch wrote."""
        if hook := inputs.pop("post_hook", None):
            hook(exception=error)

    def mismatch(self, inputs: Inputs) -> str | None:
        fault = self.fault(inputs)
        self.finish(inputs)
        return fault

    def fault(self, inputs: Inputs) -> str | None:
        for number, (buffer, original) in enumerate(zip(inputs["buffers"], self.originals, strict=True)):
            if number in self._writable:
                stray = (buffer != original) > self._writable[number]
                if stray.any():
                    return self._stray_write(number, stray)
            elif not torch.equal(buffer.view(torch.int64), original.view(torch.int64)):
                return self._stray_write(number, buffer != original)
        faults = (self.difference(inputs, number, name) for number, name in self._expected.results.items())
        return next(filter(None, faults), None)

    def difference(self, inputs: Inputs, number: int, file: str) -> str | None:
        """Describes how a tensor differs from the values in a file, or with no file from its original ones."""
        view, assembly = self.views[number], getattr(inputs.get("binary"), "asm", {})
        is_fp32 = view.dtype == torch.float32
        key = number, file, is_fp32 and (".tf32" in assembly.get("ptx", "") or "_xf32" in assembly.get("amdgcn", ""))
        if key not in self._references:
            self._references[key] = self._reference_for(*key)
        fault = self._references[key].mismatch(self.tensor(inputs["buffers"], number))
        return fault and f"in {view.name}, {fault}"

    def tensor(self, buffers: list[torch.Tensor], number: int) -> torch.Tensor:
        return self.views[number].tensor(buffers[self.views[number].buffer])

    def is_changed(self, inputs: Inputs, number: int) -> bool:
        view = self.views[number]
        now, before = inputs["buffers"][view.buffer], self.originals[view.buffer]
        return not (torch.equal(now, before) or torch.equal(view.as_bytes(now), view.as_bytes(before)))

    def _reference_for(self, number: int, file: str, is_tf32: bool) -> Reference:
        original = self.tensor(self.originals, number)
        result, rtol = self._load(file) if file else original, self._expected.rtol
        rtol = TF32_TOLERANCE if rtol is None and is_tf32 else rtol
        rtol = rtol if original.is_floating_point() else None  # A large index must be as right as a small one.
        # What the kernel leaves alone may be uninitialized memory, whose size must not widen the tolerance.
        written = result.to(original.dtype) != original if original.is_floating_point() else None
        return Reference.close_to(result, original.dtype, rtol, self._expected.atol, written)

    def _stray_write(self, buffer: int, stray: torch.Tensor) -> str:
        views = [view for view in self.views if view.buffer == buffer]
        if inside := next((view for view in views if view.as_bytes(stray).any()), None):
            return f"it changes {inside.name}, which most configs leave as it is"
        return f"it writes out of bounds, beside {views[0].name}"

    def _load(self, name: str) -> torch.Tensor:
        return _loaded(self._folder / name, self.originals[0].device)


_loaded = lru_cache(maxsize=16)(torch.load)


def wrong_byte(dtype: torch.dtype) -> int:
    """Returns a byte that fills floats with NaN, and integers with a value that no kernel is likely to store."""
    return 0xFF if dtype.is_floating_point else 1 if dtype == torch.bool else 0xA5
