"""What a worker does for a user's kernel before its trials, and the launch of one on CPU tensors."""

import warnings
from pathlib import Path
from typing import NamedTuple

import torch
import triton

from blocktune.kernels.base_types import BaseConfig, digest
from blocktune.kernels.gpus import INTERPRETER
from blocktune.kernels.operation import Inputs
from blocktune.kernels.user.arguments import SavedArguments
from blocktune.kernels.user.checker import ArgumentChecker, wrong_byte
from blocktune.kernels.user.op import KernelOperation

MAX_VARIANTS = 8  # of one tensor


class Ballot(NamedTuple):
    """What one config leaves in one tensor."""

    variant: str | None  # the file of the values that it agrees with: "" for the original ones, None if there is none
    is_changed: bool
    differences: list[str]  # from the variants before its own


class Mask(NamedTuple):
    """The elements of a tensor that one config overwrites."""

    share: float
    file: str
    was_zero: bool  # the whole tensor, before the launch


def start(op: KernelOperation, device: int | None) -> None:
    """Does the slow work that no config is to blame for."""
    if device is not None:
        torch.cuda.set_device(device)
        triton.runtime.driver.active.get_current_target()
    op.make_inputs(None, _kind(device))


def ballots(op: KernelOperation, config: BaseConfig, device: int | None) -> dict[int, Ballot] | str:
    """Runs a config, and returns its fault, or else its ballot for each tensor whose right values are not known."""
    op.renew_guards(_kind(device))  # Or two configs that read out of bounds would agree.
    checker = op.checker(inputs := op.make_inputs(None, _kind(device)))
    _run(op, checker, inputs, config)
    found = checker.fault(inputs) or {number: _ballot(op, checker, inputs, number) for number in op.expected.unchecked}
    checker.finish(inputs)
    return found


def overwritten(op: KernelOperation, config: BaseConfig, device: int | None, number: int) -> Mask | None:
    """Finds the elements of a tensor that a right config overwrites, or returns None if it reads some of them."""
    checker = op.checker(inputs := op.make_inputs(None, _kind(device)))
    view = checker.views[number]
    tensor, stored = checker.tensor(inputs["buffers"], number), view.as_bytes(inputs["buffers"][view.buffer])
    _run(op, checker, inputs, config)
    changed = (stored != view.as_bytes(checker.originals[view.buffer])).any(-1)

    checker.masks[number] = torch.ones_like(changed)
    _run(op, checker, inputs, config)
    mask = (
        ~tensor.float().isnan() if tensor.is_floating_point() else (stored != wrong_byte(view.dtype)).any(-1) | changed
    )
    if (changed & ~mask).any():
        return None
    if not mask.all():
        checker.masks[number] = mask
        _run(op, checker, inputs, config)
    if checker.mismatch(inputs):
        return None
    torch.save(mask, op.data / (name := f"mask-{number}-{digest(config)}"))
    was_zero = not view.as_bytes(checker.originals[view.buffer]).any()
    return Mask(int(mask.sum()) / max(mask.numel(), 1), name, was_zero)


def launch_on_cpu(folder: Path, saved: SavedArguments) -> list[torch.Tensor | None]:
    """Runs in the interpreter's process, and returns the bytes of each storage that the launch has changed."""
    originals = saved.load_buffers(folder, "cpu")
    arguments, (kernel, grid) = saved.value_in(buffers := [buffer.clone() for buffer in originals])
    with warnings.catch_warnings(action="ignore"):  # numpy's, about NaN and overflow, which a GPU does not give.
        kernel.run(grid=grid, warmup=False, **arguments)
    return [
        None if torch.equal(buffer, original) else buffer[span].clone()
        for buffer, original, span in zip(buffers, originals, saved.spans, strict=True)
    ]


def _run(op: KernelOperation, checker: ArgumentChecker, inputs: Inputs, config: BaseConfig) -> None:
    checker.reset(inputs, config)
    with warnings.catch_warnings(action="ignore"):
        op.calls(inputs, config, INTERPRETER)[0].run()


def _ballot(op: KernelOperation, checker: ArgumentChecker, inputs: Inputs, number: int) -> Ballot:
    """The variants are files, so that they outlive a worker that a later config crashes."""
    differences: list[str] = []
    if not checker.is_changed(inputs, number):
        return Ballot("", False, differences)
    for name in ["", *(f"variant-{number}-{place}" for place in range(MAX_VARIANTS))]:
        if name and not (op.data / name).exists():
            torch.save(checker.tensor(inputs["buffers"], number).clone(), op.data / name)
        elif difference := checker.difference(inputs, number, name):
            differences.append(difference)
            continue
        return Ballot(name, True, differences)
    return Ballot(None, True, differences)


def _kind(device: int | None) -> str:
    return "cpu" if device is None else "cuda"
