"""Handles the hooks with which accelerate spreads a model over several devices."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from torch import nn

from blocktune.nn.joint import LinearPart


def offloaded_modules(model: nn.Module) -> set[str]:
    """Returns the modules whose weights accelerate keeps elsewhere, and brings in for each call."""
    found = set()
    for prefix, module in model.named_modules(remove_duplicate=False):
        hook: Any = vars(module).get("_hf_hook")
        for each in getattr(hook, "hooks", [hook]):
            if getattr(each, "offload", False):
                below = module.named_modules(prefix=prefix) if each.place_submodules else [(prefix, module)]
                found |= {name for name, _ in below}
    return found


@contextmanager
def hooks_set_aside(model: nn.Module) -> Iterator[None]:
    """Takes off the hooks that only move inputs, and afterwards puts each on the module that then has its name."""
    hooks = {name: _take_hook(module) for name, module in model.named_modules() if _only_moves_inputs(module)}
    try:
        yield
    finally:
        for name, hook in hooks.items():
            module, above = model.get_submodule(name), hooks.get(name.rpartition(".")[0])
            # A hook would part a fused layer from its group, whose caller has moved the input already.
            if not (isinstance(module, LinearPart) and above and above.execution_device == hook.execution_device):
                from accelerate.hooks import add_hook_to_module

                add_hook_to_module(module, hook)


def _only_moves_inputs(module: nn.Module) -> bool:
    hook, forward = vars(module).get("_hf_hook"), vars(module).get("_old_forward")
    is_usual = type(hook).__name__ == "AlignDevicesHook" and not getattr(hook, "offload", True)
    return is_usual and getattr(forward, "__func__", None) is type(module).forward


def _take_hook(module: nn.Module) -> Any:
    """accelerate's own removal leaves a `forward` on the instance, which would hide that of a fused class."""
    del vars(module)["forward"], vars(module)["_old_forward"]
    return vars(module).pop("_hf_hook")
