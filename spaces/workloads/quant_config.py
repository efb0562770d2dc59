"""Reads a checkpoint's quantization_config: the dtype, and the modules that are left unquantized."""

import fnmatch
import re
from collections.abc import Mapping
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.spaces.workloads.model_config import section

# Each quantizing tool has its own key.
_EXCLUSION_KEYS = ("modules_to_not_convert", "ignored_layers", "ignore", "exclude_modules", "exclude")
# The "mxfp4" method quantizes weights alone.
_METHOD_DTYPES = {"mxfp4": "bf16xmxfp4", "mxfp8": "mxfp8"}
_MODELOPT_DTYPES = {"NVFP4": "nvfp4", "W4A16_NVFP4": "bf16xnvfp4", "MXFP8": "mxfp8", "FP8_PB_WO": "fp8"}
_GROUP_DTYPES = {(4, 16): "nvfp4", (4, 32): "mxfp4", (8, 32): "mxfp8"}


def checkpoint_settings(quantization: Mapping[str, Any]) -> dict[str, Any] | None:
    """Returns the dtype and block size of the weights, or None if blocktune does not support their format."""
    method = str(quantization.get("quant_method")).lower()
    if method == "fp8":
        if _expert_format(quantization) not in ("fp8", "mxfp4"):
            return None
        dtype = "bf8" if quantization.get("fmt") == "e5m2" else "fp8"
        return _blocks(dtype, quantization.get("weight_block_size"))
    if method == "compressed-tensors":
        groups = section(quantization, "config_groups")
        return _common([_compressed_tensors(section(groups, name)) for name in groups])
    if method == "quark":
        layers = section(quantization, "layer_quant_config") | section(quantization, "layer_type_quant_config")
        schemes = [section(quantization, "global_quant_config"), *(section(layers, name) for name in layers)]
        return _common([_quark(scheme) for scheme in schemes if scheme.get("weight")])
    if method in _METHOD_DTYPES:
        return {"dtype": _METHOD_DTYPES[method]}
    # ModelOpt lists its layers only where their formats may differ.
    layers = section(quantization, "quantized_layers")
    return _common([_modelopt(section(layers, name)) for name in layers]) if layers else _modelopt(quantization)


def expert_settings(quantization: Mapping[str, Any]) -> dict[str, Any] | None:
    """Returns the routed experts' settings, which an FP8 checkpoint may store in MXFP4."""
    stored = checkpoint_settings(quantization)
    return {"dtype": _METHOD_DTYPES["mxfp4"]} if stored and _expert_format(quantization) == "mxfp4" else stored


def _expert_format(quantization: Mapping[str, Any]) -> object:
    return quantization.get("store_dtype") or quantization.get("expert_dtype") or "fp8"


def quantized_modules(quantization: Mapping[str, Any]) -> "Exclusions | None":
    """Returns the modules that are quantized, or None where that is every linear layer."""
    groups = section(quantization, "config_groups")
    targets = list(section(quantization, "quantized_layers"))
    if not section(quantization, "global_quant_config").get("weight"):
        targets += section(quantization, "layer_quant_config")
    for name in groups:
        targets += _module_names(section(groups, name), "targets") or ["Linear"]
    return Exclusions({"ignore": targets}) if targets and "Linear" not in targets else None


def _module_names(scheme: Mapping[str, Any], key: str) -> list[str]:
    entries = scheme.get(key) or []
    if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
        raise InputError(f"{key} is {str(entries)[:80]}, expected a list of module names.")
    return entries


def _common(found: list[dict[str, Any] | None]) -> dict[str, Any] | None:
    return found[0] if found and found.count(found[0]) == len(found) else None


def _modelopt(scheme: Mapping[str, Any]) -> dict[str, Any] | None:
    dtype = _MODELOPT_DTYPES.get(str(scheme.get("quant_algo")).upper())
    return {"dtype": dtype} if dtype else None


def _blocks(dtype: str, block: object) -> dict[str, Any] | None:
    if block is None:
        return None
    if not isinstance(block, list) or [type(size) for size in block] != [int, int]:
        raise InputError(f"the weights' block size is {block!r}, expected two whole numbers such as [128, 128].")
    return {"dtype": dtype} | ({} if block == [128, 128] else {"group_n": block[0], "group_k": block[1]})


def _compressed_tensors(group: Mapping[str, Any]) -> dict[str, Any] | None:
    weights = section(group, "weights")
    if weights.get("type") != "float":
        return None
    if weights.get("strategy") == "block" and weights.get("num_bits") == 8:
        return _blocks("fp8", weights.get("block_structure"))
    bits, activations = weights.get("num_bits"), section(group, "input_activations")
    if activations and (activations.get("num_bits", bits), activations.get("type", "float")) != (bits, "float"):
        return None
    return _grouped(bits, weights.get("group_size"), bool(activations))


def _quark(scheme: Mapping[str, Any]) -> dict[str, Any] | None:
    # A list is a scheme in stages, of which the first is that of the elements.
    firsts = {key: stages[0] if isinstance(stages, list) and stages else stages for key, stages in scheme.items()}
    weights, activations = section(firsts, "weight"), section(firsts, "input_tensors")
    if activations and activations.get("dtype") != weights.get("dtype"):
        return None
    if (weights.get("dtype"), weights.get("qscheme")) == ("fp8_e4m3", "per_block"):
        return _blocks("fp8", weights.get("block_size"))
    bits = {"fp4": 4, "fp8_e4m3": 8}.get(str(weights.get("dtype")))
    return _grouped(bits, weights.get("group_size"), bool(activations))


def _grouped(bits: object, group: object, quantizes_activations: bool) -> dict[str, Any] | None:
    for format, dtype in _GROUP_DTYPES.items():
        if format == (bits, group):
            return {"dtype": dtype if quantizes_activations or bits == 8 else f"bf16x{dtype}"}
    return None


class Exclusions:
    """A set of module names, given as dotted name parts, as globs over such parts, or as "re:" and an expression.

    Only whole parts match, since the router "mlp.gate" must not match "mlp.gate_proj".
    """

    def __init__(self, quantization: Mapping[str, Any]) -> None:
        self._names: set[str] = set()
        self._globs: list[re.Pattern[str]] = []
        self._expressions: list[re.Pattern[str]] = []
        for key in _EXCLUSION_KEYS:
            for entry in _module_names(quantization, key):
                self._add(key, entry)

    def _add(self, key: str, entry: str) -> None:
        if entry.startswith("re:"):
            try:
                self._expressions.append(re.compile(entry.removeprefix("re:")))
            except re.error as error:
                raise InputError(f"{key} has {entry!r}, which is no regular expression: {error}.") from error
        elif "*" in entry:
            self._globs.append(re.compile(fnmatch.translate(f"*.{entry}.*")))
        else:
            self._names.add(entry.strip("."))

    def __contains__(self, module: str) -> bool:
        parts = module.split(".")
        runs = (".".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end))
        return (
            not self._names.isdisjoint(runs)
            or any(glob.match(f".{module}.") for glob in self._globs)
            or any(expression.match(module) for expression in self._expressions)
        )
