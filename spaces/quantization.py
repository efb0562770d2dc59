"""What a checkpoint's quantization_config says: the dtype, and the modules that are left unquantized."""

import fnmatch
import re
from collections.abc import Mapping
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.spaces.model_config import section

# Each quantizing tool has its own word.
_EXCLUSION_KEYS = ("modules_to_not_convert", "ignored_layers", "ignore", "exclude_modules", "exclude")
# The "mxfp4" method quantizes weights alone.
_METHOD_DTYPES = {"mxfp4": "bf16xmxfp4", "mxfp8": "mxfp8"}
_MODELOPT_DTYPES = {"NVFP4": "nvfp4", "W4A16_NVFP4": "bf16xnvfp4", "MXFP8": "mxfp8", "FP8_PB_WO": "fp8"}
_GROUP_DTYPES = {(4, 16): "nvfp4", (4, 32): "mxfp4", (8, 32): "mxfp8"}


def checkpoint_settings(quantization: Mapping[str, Any]) -> dict[str, Any] | None:
    """A problem's settings, or None if the weights are in no format of ours."""
    method = str(quantization.get("quant_method")).lower()
    if method == "fp8":
        dtype = "bf8" if quantization.get("fmt") == "e5m2" else "fp8"
        return _blocks(dtype, quantization.get("weight_block_size"))
    if method == "compressed-tensors":
        groups = section(quantization, "config_groups")
        found = [_compressed_tensors(section(groups, name)) for name in groups]
        return found[0] if found and found.count(found[0]) == len(found) else None
    if method == "quark":
        return _quark(section(quantization, "global_quant_config"))
    named = _METHOD_DTYPES.get(method) or _MODELOPT_DTYPES.get(str(quantization.get("quant_algo")))
    return {"dtype": named} if named else None


def _blocks(dtype: str, block: object) -> dict[str, Any] | None:
    if block is None:
        return None
    if not isinstance(block, list) or [type(side) for side in block] != [int, int]:
        raise InputError(f"the weights' block size is {block!r}, expected two whole numbers such as [128, 128].")
    return {"dtype": dtype} | ({} if block == [128, 128] else {"group_n": block[0], "group_k": block[1]})


def _compressed_tensors(group: Mapping[str, Any]) -> dict[str, Any] | None:
    weights = section(group, "weights")
    if weights.get("type") != "float":
        return None
    if weights.get("strategy") == "block" and weights.get("num_bits") == 8:
        return _blocks("fp8", weights.get("block_structure"))
    return _grouped(weights.get("num_bits"), weights.get("group_size"), bool(group.get("input_activations")))


def _quark(scheme: Mapping[str, Any]) -> dict[str, Any] | None:
    weights = section(scheme, "weight")
    bits = {"fp4": 4, "fp8_e4m3": 8}.get(str(weights.get("dtype")))
    return _grouped(bits, weights.get("group_size"), bool(scheme.get("input_tensors")))


def _grouped(bits: object, group: object, quantizes_activations: bool) -> dict[str, Any] | None:
    for format, dtype in _GROUP_DTYPES.items():
        if format == (bits, group):
            return {"dtype": dtype if quantizes_activations or bits == 8 else f"bf16x{dtype}"}
    return None


class Exclusions:
    """An entry is a run of whole parts of a module's name, a glob over such a run, or "re:" and an expression.

    Whole parts, since the router "mlp.gate" must not take "mlp.gate_proj" with it.
    """

    def __init__(self, quantization: Mapping[str, Any]) -> None:
        self._names: set[str] = set()
        self._globs: list[re.Pattern[str]] = []
        self._expressions: list[re.Pattern[str]] = []
        for key in _EXCLUSION_KEYS:
            entries = quantization.get(key) or []
            if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
                raise InputError(f"{key} is {str(entries)[:80]}, expected a list of module names.")
            for entry in entries:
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
