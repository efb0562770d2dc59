"""Reads a checkpoint's quantization_config: each module's format, or that it is left unquantized."""

import fnmatch
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.spaces.workloads.model_config import section

# Each quantizing tool has its own key.
_EXCLUSION_KEYS = ("modules_to_not_convert", "ignored_layers", "ignore", "exclude_modules", "exclude")
# The "mxfp4" method quantizes weights alone.
_METHOD_DTYPES = {"mxfp4": "bf16xmxfp4", "mxfp8": "mxfp8"}
_MODELOPT_DTYPES = {"NVFP4": "nvfp4", "W4A16_NVFP4": "bf16xnvfp4", "MXFP8": "mxfp8", "FP8_PB_WO": "fp8"}
_GROUP_DTYPES = {(4, 16): "nvfp4", (4, 32): "mxfp4", (8, 32): "mxfp8"}


@dataclass(frozen=True)
class Scheme:
    """How some layers are quantized. `settings` is None for a format that blocktune does not have."""

    name: str
    settings: tuple[tuple[str, Any], ...] | None

    @classmethod
    def of(cls, name: object, settings: Mapping[str, Any] | None) -> "Scheme":
        return cls(str(name), None if settings is None else tuple(settings.items()))


class Quantization:
    """Says how a checkpoint quantizes each module. One with no quantization_config may have all of them quantized."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        text = section(config, "text_config")
        stated = section(config, "quantization_config") or section(text, "quantization_config")
        stated = section(stated, "quantization") or stated  # as ModelOpt nests it
        self._schemes = list(_schemes(stated)) if stated else [(None, Scheme.of("", {}))]
        self._experts: Scheme | None = None
        if str(stated.get("quant_method")).lower() == "fp8":
            stored = stated.get("store_dtype") or {**config, **text, **stated}.get("expert_dtype") or "fp8"
            if stored != "fp8":
                settings = {"dtype": _METHOD_DTYPES["mxfp4"]} if stored in ("mxfp4", "fp4") else None
                self._experts = Scheme.of(stored, settings)
            if stated.get("quantized_layers"):  # ModelOpt has quantized these anew, and ignored the others.
                stated = {key: value for key, value in stated.items() if key != "ignore"}
        self._excluded = Exclusions(stated)

    @property
    def schemes(self) -> list[Scheme]:
        return [scheme for _, scheme in self._schemes]

    def stored_scheme(self, names: Sequence[str], is_routed: bool = False) -> Scheme | None:
        """Returns the scheme of a module that is known to be quantized, whatever the exclusions seem to say."""
        for targets, scheme in self._schemes:
            if targets is None:
                return (is_routed and self._experts) or scheme
            if any(name in targets for name in names):
                return scheme
        return None

    def scheme(self, names: Sequence[str], is_routed: bool = False) -> Scheme | None:
        """Returns the scheme of the module that may have any of these names, or None if it is left unquantized."""
        return None if any(name in self._excluded for name in names) else self.stored_scheme(names, is_routed)


def _schemes(quantization: Mapping[str, Any]) -> Iterator[tuple["Exclusions | None", Scheme]]:
    """Yields each scheme with the modules that it is for. The last may have None, which stands for all others."""
    method = str(quantization.get("quant_method")).lower()
    layers, by_algorithm = section(quantization, "quantized_layers"), dict[str, list[str]]()
    for name in layers:
        by_algorithm.setdefault(str(section(layers, name).get("quant_algo")), []).append(name)
    for algorithm, names in by_algorithm.items():
        yield Exclusions({"ignore": names}), _modelopt(algorithm)
    if method == "fp8":
        dtype = "bf8" if quantization.get("fmt") == "e5m2" else "fp8"
        yield None, Scheme.of(method, _blocks(dtype, quantization.get("weight_block_size")))
    elif method == "compressed-tensors":
        groups = section(quantization, "config_groups")
        named = [(_module_names(section(groups, name), "targets") or ["Linear"], name) for name in groups]
        for targets, name in sorted(named, key=lambda each: "Linear" in each[0]):
            scheme = Scheme.of(f"{method} {name}", _compressed_tensors(section(groups, name)))
            yield None if "Linear" in targets else Exclusions({"ignore": targets}), scheme
        if not groups:
            yield None, Scheme.of(method, None)
    elif method == "quark":
        own = section(quantization, "layer_quant_config")
        for name in own:
            yield Exclusions({"ignore": [name]}), Scheme.of(method, _quark(section(own, name)))
        for_linear = section(section(quantization, "layer_type_quant_config"), "Linear")
        if (usual := for_linear or section(quantization, "global_quant_config")).get("weight") or not own:
            yield None, Scheme.of(method, _quark(usual))
    elif method in _METHOD_DTYPES:
        yield None, Scheme.of(method, {"dtype": _METHOD_DTYPES[method]})
    elif not layers:
        yield None, _modelopt(quantization.get("quant_algo") or quantization.get("quant_method"))


def _module_names(scheme: Mapping[str, Any], key: str) -> list[str]:
    entries = scheme.get(key) or []
    if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
        raise InputError(f"{key} is {str(entries)[:80]}, expected a list of module names.")
    return entries


def _modelopt(algorithm: object) -> Scheme:
    dtype = _MODELOPT_DTYPES.get(str(algorithm).upper())
    return Scheme.of(algorithm, {"dtype": dtype} if dtype else None)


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
