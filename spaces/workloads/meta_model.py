"""Builds transformers' own model for a config on the meta device, and reads its weights.

Only classes that ship with transformers are used, so a checkpoint's code never runs.
"""

import copy
import fnmatch
import importlib
import logging
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import torch
import transformers
from torch import nn
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES
from transformers.pytorch_utils import Conv1D

from blocktune.kernels.errors import InputError
from blocktune.spaces.workloads.model_config import section
from blocktune.spaces.workloads.weights import Experts, Linear, Weight, stated_top_k

log = logging.getLogger("blocktune")

# By the class of the experts' `act_fn`: the activation with no gate, and with one.
_ACTIVATIONS = {
    **dict.fromkeys(("SiLU", "SiLUActivation"), ("silu", "swiglu")),
    **dict.fromkeys(("GELU", "GELUActivation"), ("gelu", "geglu")),
    **dict.fromkeys(("GELUTanh", "NewGELUActivation"), ("gelu_tanh", "geglu_tanh")),
    "ReLUSquaredActivation": ("relu2", None),
}


def build_model(config: Mapping[str, Any]) -> nn.Module | None:
    """Returns the language model, with no head, or None if transformers does not know the architecture."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    try:
        # A multimodal model that transformers does not know may hold a language model that it does.
        stated = next((each for each in (config, section(config, "text_config")) if _config_class(each)), None)
        if stated is None:
            return None
        text = _text_config(stated, is_nested=stated is not config)
        # A config may name an implementation on the hub, which would be downloaded and run.
        text._attn_implementation = text._experts_implementation = "eager"
        with torch.device("meta"):
            return _model_class(text)._from_config(text, dtype=torch.bfloat16)
    except InputError:
        raise
    # transformers checks little, so a wrong value raises wherever it is first used.
    except Exception as error:
        reason = " ".join(f"{type(error).__name__}: {error}".split())[:300].rstrip(".")
        raise InputError(f"transformers {transformers.__version__} cannot build the model: {reason}.") from error
    finally:
        transformers.logging.set_verbosity(verbosity)


def _config_class(config: Mapping[str, Any]) -> Any:
    """Finds it by model_type, or else by the model's class, as the engines do: Kimi-K2 is a DeepseekV3ForCausalLM."""
    classes = config.get("architectures")
    listed = classes if isinstance(classes, list) else []
    kinds = [config.get("model_type"), *(k for k, name in MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.items() if name in listed)]
    known = (kind for kind in kinds if isinstance(kind, str) and kind in transformers.CONFIG_MAPPING)
    return next((transformers.CONFIG_MAPPING[kind] for kind in known), None)


def _text_config(config: Mapping[str, Any], is_nested: bool) -> Any:
    kind = _config_class(config)
    keys = {key: value for key, value in config.items() if key not in ("model_type", "quantization_config")}
    # transformers writes infinity in a form of its own, which only its reader of files undoes.
    keys = getattr(kind, "_decode_special_floats", dict)(keys)
    whole = kind.from_dict(copy.deepcopy(keys))
    text = whole.get_text_config(decoder=True)
    if text is not whole and "hidden_size" in keys and not any(keys.get(name) for name in kind.sub_configs):
        text = type(text).from_dict(copy.deepcopy(keys))  # A multimodal model's sizes, stated at the top.
    elif not is_nested and not any(keys.get(name) for name in kind.sub_configs if text is not whole):
        # Only a nested config is saved without its defaults. Any other would silently become the default model.
        width = text.attribute_map.get("hidden_size", "hidden_size")
        if keys.get(width) is None and keys.get("hidden_size") is None:
            raise InputError(f"{width} is missing, expected a whole number.")
    if not hasattr(text, "vocab_size"):
        raise InputError(f"model_type is {kind.model_type!r}, expected a language model.")
    return text


def _model_class(config: Any) -> Any:
    if type(config) in transformers.MODEL_MAPPING:
        found = transformers.MODEL_MAPPING[type(config)]
        return found[0] if isinstance(found, tuple) else found
    # The language model within a multimodal one is often not registered.
    module = importlib.import_module(type(config).__module__.replace(".configuration_", ".modeling_"))
    for name, found in vars(module).items():
        is_model = name.endswith("Model") and "PreTrained" not in name
        if is_model and getattr(found, "config_class", None) is type(config):
            return found
    raise InputError(f"transformers has no model for {type(config).__name__}, expected a language model.")


def decoder_blocks(model: nn.Module) -> dict[str, nn.Module]:
    """Returns the blocks by name. They are the list of modules that holds the most weights."""
    lists = {name: each for name, each in model.named_modules() if isinstance(each, nn.ModuleList)}
    name = max(lists, key=lambda name: sum(weight.numel() for weight in lists[name].parameters()), default="")
    return {f"{name}.{number}": block for number, block in enumerate(lists.get(name, ()))}


def model_weights(model: nn.Module) -> list[Weight]:
    stored, weights, unread = _stored_names(model), list[Weight](), dict[str, str]()
    for number, (prefix, block) in enumerate(decoder_blocks(model).items()):
        for path, module in _outside_experts(block):
            name = f"{prefix}.{path}"
            where: dict[str, Any] = {"block": number, "path": path}
            if isinstance(module, nn.Linear | Conv1D):
                n, k = module.weight.shape[:: -1 if isinstance(module, Conv1D) else 1]
                where |= {"stored_as": (name, stored(f"{name}.weight")), "k": k, "plan": _plan(model, name)}
                parent = block.get_submodule(path.rpartition(".")[0])
                weights += [Linear(n=rows, heads=heads, **where) for rows, heads in _row_groups(parent, module, n)]
            elif _holds_experts(path, module):
                parts = [f"{name}.{part}" for part, _ in module.named_parameters()][:3]
                try:
                    sizes = _expert_sizes(module, block, model.config)
                    weights.append(Experts(stored_as=tuple(map(stored, parts)), **where, **sizes))
                except InputError as error:
                    unread[path] = str(error)
    for path, reason in unread.items():
        log.warning("The experts in %s are left out: %s", path, reason)
    return weights


def _holds_experts(path: str, module: nn.Module) -> bool:
    is_stacked = any(weight.dim() == 3 for weight in module.parameters(recurse=False))
    return path.rpartition(".")[2] == "experts" or (is_stacked and "Expert" in type(module).__name__)


def _outside_experts(module: nn.Module, prefix: str = "") -> Iterator[tuple[str, nn.Module]]:
    for name, child in module.named_children():
        yield prefix + name, child
        if not _holds_experts(name, child):
            yield from _outside_experts(child, f"{prefix}{name}.")


def _stored_names(model: Any) -> Callable[[str], str]:
    """Returns a function from a parameter's name to its module's in a checkpoint, which transformers may rename."""
    from transformers.conversion_mapping import get_model_conversion_mapping
    from transformers.core_model_loading import WeightRenaming

    steps = [step.reverse_transform() for step in reversed(get_model_conversion_mapping(model, add_legacy=False))]
    steps.sort(key=lambda step: isinstance(step, WeightRenaming))  # Splitting comes before renaming.

    def stored(name: str) -> str:
        name = f"model.{name}"
        for step in steps:
            name = step.rename_source_key(name)[0]
        return name.removeprefix("model.").removesuffix(".weight").replace("*", "0")

    return stored


def _plan(model: Any, name: str) -> str:
    plans = model.config.base_model_tp_plan or {}
    return next((plan for pattern, plan in plans.items() if fnmatch.fnmatchcase(name, pattern)), "")


def _row_groups(parent: Any, layer: nn.Module, n: int) -> list[tuple[int, int]]:
    """Divides a layer's rows by how GPUs share them. Each part comes with its heads, as `Linear.heads` means them."""
    if layer is getattr(parent, "in_proj", None) and hasattr(parent, "n_groups"):  # Mamba 2's B and C
        grouped = 2 * parent.n_groups * parent.ssm_state_size
        return [(n - grouped, 0), (grouped, parent.n_groups)]
    keys, values = (getattr(parent, name, None) for name in ("k_proj", "v_proj"))
    head = getattr(parent, "head_dim", None) or getattr(parent, "head_size", None)
    if layer is getattr(parent, "qkv_proj", None) and head and (heads := getattr(parent, "num_key_value_heads", 0)):
        return [(n - 2 * heads * head, 0), (2 * heads * head, heads)]
    if layer in (keys, values) and isinstance(keys, nn.Linear) and head:
        return [(n, keys.out_features // head)]
    return [(n, 0)]


def _expert_sizes(experts: Any, block: nn.Module, config: Any) -> dict[str, Any]:
    """Reads experts that are stacked in two tensors, or that are a list of MLPs."""
    is_list = isinstance(experts, nn.ModuleList | nn.ModuleDict)
    first: Any = next(experts.children()) if is_list else experts
    named = dict(first.named_parameters())
    matrices = [weight for weight in named.values() if weight.dim() == (2 if is_list else 3)]
    down = next((w for name, w in named.items() if name in ("down_proj", "down_proj.weight", "w2.weight")), None)
    top_k = stated_top_k(*block.modules(), config)
    if down is None or len(matrices) not in (2, 3) or top_k is None:
        raise InputError(f"blocktune cannot read the form of {type(experts).__name__}.")
    is_gated = sum(weight.numel() for weight in matrices) == 3 * down.numel()
    is_transposed = getattr(first, "is_transposed", matrices[0].shape[-1] == 2 * down.shape[-2] and is_gated)
    hidden, intermediate = tuple(down.shape[-2:])[:: -1 if is_transposed and not is_list else 1]
    function = type(getattr(first, "act_fn", None) or getattr(first, "activation_fn", None)).__name__
    is_gpt_oss = is_gated and 1.702 in (getattr(first, "alpha", None), getattr(first, "swiglu_alpha", None))
    activation = "gpt_oss" if is_gpt_oss else _ACTIVATIONS.get(function, (None, None))[is_gated]
    if activation is None:
        raise InputError(f"blocktune lacks the activation of {type(experts).__name__}.")
    sizes = {"count": len(experts) if is_list else len(down), "hidden": hidden, "intermediate": intermediate}
    return sizes | {"top_k": top_k, "activation": activation, "bias": any("bias" in name for name in named)}
