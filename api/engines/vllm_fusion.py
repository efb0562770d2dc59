"""Finds the layers of vLLM's gated MLPs whose GEMM can apply the activation, which saves a pass over their result."""

import ast
import inspect
import re
import textwrap
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary, ref

from torch import nn
from torch.nn.modules.module import register_module_module_registration_hook
from vllm.model_executor.layers.activation import SiluAndMul

# How vLLM's gated MLPs begin. `maybe_fused_act_quant` only calls the activation, unless that is of a type it knows.
_GATED_MLP = re.compile(
    r"(?P<halves>\w+), _ = self\.gate_up_proj\(\w+\)\n"
    r"(?P<product>\w+) = (self\.act_fn\((?P=halves)\)|maybe_fused_act_quant\(self\.act_fn, (?P=halves), self\.\w+\))\n"
    r"(?P<rest>.*)",
    re.DOTALL,
)
_owners = WeakKeyDictionary[nn.Module, ref[nn.Module]]()


def take_activation(layer: nn.Module) -> str | None:
    """If the layer's result goes only into a SwiGLU, removes that from the model and returns `gemm`'s name for it."""
    mlp: Any = _owners.get(layer, lambda: None)()
    if mlp is None or mlp.gate_up_proj is not layer or type(getattr(mlp, "act_fn", None)) is not SiluAndMul:
        return None
    if "forward" in vars(mlp) or not _only_activates(type(mlp).forward):
        return None
    mlp.act_fn = nn.Identity()
    return "swiglu"


@cache
def _only_activates(forward: Any) -> bool:
    try:
        [definition] = ast.parse(textwrap.dedent(inspect.getsource(forward))).body
    except (OSError, SyntaxError):  # vLLM generates the `forward` of a transformers model.
        return False
    if not isinstance(definition, ast.FunctionDef) or definition.decorator_list:
        return False
    if not (found := _GATED_MLP.fullmatch("\n".join(map(ast.unparse, definition.body)))):
        return False
    changed = {"gate_up_proj", "act_fn", found["halves"]} - {found["product"]}
    return changed.isdisjoint(re.findall(r"\w+", found["rest"]))


def _note_owner(owner: nn.Module, name: str, layer: nn.Module | None) -> None:
    if name == "gate_up_proj" and layer is not None:
        _owners[layer] = ref(owner)


# vLLM shows a quantization method each layer, but never the model.
register_module_module_registration_hook(_note_owner)
