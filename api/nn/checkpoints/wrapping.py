"""Makes `save_pretrained` write a converted model as a quantized checkpoint, or refuse.

Left to itself it writes FP8 codes that `from_pretrained` takes for the weights, with only a warning about the scales.
A layer cannot see the model that holds it, and may be put there by hand, so the library's method itself is wrapped.
"""

import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch

import blocktune
from blocktune.kernels.errors import InputError

_SAVERS = {
    "transformers.modeling_utils": "PreTrainedModel",
    "diffusers.models.modeling_utils": "ModelMixin",
    "huggingface_hub.hub_mixin": "PyTorchModelHubMixin",
}
REMEDY = "save its state_dict() instead, and load that into a model that is converted in the same way"


def wrap_save_pretrained() -> None:
    """Wraps the method of each library that is imported, once. It is unchanged for a model with no layer of ours."""
    for module, name in _SAVERS.items():
        saver = getattr(sys.modules.get(module), name, None)
        if saver is not None and not hasattr(saver.save_pretrained, "saves_blocktune"):
            saver.save_pretrained = _wrapped(saver.save_pretrained, reads_scales=name == "PreTrainedModel")


def _wrapped(save: Callable[..., Any], reads_scales: bool) -> Callable[..., Any]:
    @functools.wraps(save)
    def save_pretrained(model: Any, *args: Any, **kwargs: Any) -> Any:
        modules = model.named_modules(remove_duplicate=False) if isinstance(model, torch.nn.Module) else ()
        ours = blocktune.nn.Linear | blocktune.nn.Experts
        layers = {name: module for name, module in modules if isinstance(module, ours)}
        if not layers or getattr(model, "_hf_peft_config_loaded", False):  # With adapters, only they are saved.
            return save(model, *args, **kwargs)
        if not reads_scales:
            raise InputError(f"from_pretrained of {type(model).__name__} would drop the layers' scales; {REMEDY}.")
        from blocktune.nn.checkpoints.saving import checkpoint_of  # Imported late, since it imports transformers.

        call = inspect.signature(save).bind(model, *args, **kwargs)
        tensors, config = checkpoint_of(model, layers, call.arguments.get("state_dict"))
        call.arguments.update(state_dict=tensors, save_original_format=False)  # They have their stored names already.
        # The quantizer of an earlier load would put its own state in the place of this one.
        with _attribute(model.config, "quantization_config", config), _attribute(model, "hf_quantizer", None):
            return save(*call.args, **call.kwargs)

    save_pretrained.saves_blocktune = True  # type: ignore[attr-defined]
    return save_pretrained


@contextmanager
def _attribute(owner: object, name: str, value: object) -> Iterator[None]:
    """Sets an attribute for the duration of a `with` block."""
    before = {name: vars(owner)[name]} if name in vars(owner) else {}
    vars(owner)[name] = value
    try:
        yield
    finally:
        del vars(owner)[name]
        vars(owner).update(before)
