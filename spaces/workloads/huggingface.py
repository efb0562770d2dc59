"""Lists the GEMM shapes that a serving engine runs for a Hugging Face model."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.formats import DTYPES
from blocktune.spaces.text_file import errors_in
from blocktune.spaces.workloads.architectures import Linear, block_layers, language_config
from blocktune.spaces.workloads.model_config import ModelSource, read_model_config, section
from blocktune.spaces.workloads.quant_config import Exclusions, checkpoint_settings, expert_settings, quantized_modules
from blocktune.spaces.workloads.shapes import Workload

TokenCounts = int | str | Iterable[int]
# The token counts at which serving engines tune.
DEFAULT_M = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 256, 512, 1024, 1536, 2048, 3072, 4096)
MAX_M_VALUES = 4096
# A multimodal checkpoint has its language model under one of the last two.
_ROOTS = ("model", "model.language_model", "language_model.model")


def model_workloads(
    model: ModelSource, tp: int | None = None, m: TokenCounts | None = None, *, for_engine: bool = False, **given: Any
) -> list[Workload]:
    """Returns each distinct weight of one GPU, at each m. The settings in `given` replace the checkpoint's.

    `for_engine` leaves out the layers that vLLM and SGLang do not run as a quantized GEMM.
    """
    gpus, token_counts = checked_size("tp", 1 if tp is None else tp, least=1), parse_token_counts(m)
    config, given = read_model_config(model), {name: value for name, value in given.items() if value is not None}
    layers: dict[tuple[Any, ...], dict[str, None]] = {}
    with errors_in(f"the model {model}"):
        text_config = language_config(config)
        quantization = section(config, "quantization_config") or section(text_config, "quantization_config")
        quantization = section(quantization, "quantization") or quantization  # as ModelOpt nests it
        dense, routed = (read(quantization) if quantization else {} for read in (checkpoint_settings, expert_settings))
        is_mxfp4 = str(((routed or {}) | given).get("dtype")).endswith("mxfp4")
        for linear in _quantized_layers(block_layers(text_config, gpus, is_mxfp4), quantization):
            if linear.is_engine_gemm or not for_engine:
                settings = _settings(quantization, routed if linear.is_routed else dense, given)
                layers.setdefault((linear.n, linear.k, *settings.items()), {})[linear.name] = None
        if not layers:
            where = " but those that the engines run with other kernels" if for_engine else ""
            raise InputError(f"quantization_config leaves every layer unquantized{where}, expected one to tune.")
    return [
        Workload(layer, (tokens, n, k), dict(stated), f"the model {model}, layer {layer}")
        for (n, k, *stated), layer in zip(layers, map(" / ".join, layers.values()), strict=True)
        for tokens in token_counts
    ]


def _quantized_layers(blocks: list[list[Linear]], quantization: Mapping[str, Any]) -> list[Linear]:
    """Returns each layer that at least one block quantizes."""
    excluded, targets = Exclusions(quantization), quantized_modules(quantization)
    kept: dict[Linear, None] = {}
    for block, linears in enumerate(blocks):
        for linear in (linear for linear in linears if linear not in kept):
            if (targets is None or _is_listed(linear, block, targets)) and not _is_listed(linear, block, excluded):
                kept[linear] = None
    return list(kept)


def _is_listed(linear: Linear, block: int, names: Exclusions) -> bool:
    def listed(module: str) -> bool:
        # Some checkpoints keep all experts in one tensor, and their names have no number.
        variants = {module, module.replace("experts.0.", "experts.")}
        return any(f"{root}.layers.{block}.{name}" in names for root in _ROOTS for name in variants)

    # Some checkpoints store the projections fused.
    fused = re.sub(r"\.gate_proj$", ".gate_up_proj", linear.modules[0]).replace(".q_proj", ".qkv_proj")
    return all(map(listed, linear.modules)) or (fused != linear.modules[0] and listed(fused))


def _settings(quantization: Mapping[str, Any], stored: dict[str, Any] | None, given: dict[str, Any]) -> dict[str, Any]:
    if stored is None and "dtype" not in given:
        method = quantization.get("quant_method") or quantization.get("quant_algo")
        raise InputError(
            f"the weights are quantized by {method!r} and not in one block-scaled format, "
            f"expected a dtype to be given, one of {', '.join(DTYPES)}."
        )
    # The checkpoint's block size belongs to its own dtype.
    if not stored or given.get("dtype", stored["dtype"]) != stored["dtype"]:
        return given
    return stored | given


def parse_token_counts(m: TokenCounts | None) -> list[int]:
    if m is None:
        return list(DEFAULT_M)
    values: list[Any]
    if isinstance(m, str):
        words = re.findall(r"[^\s,;\[\]()]+", unicodedata.normalize("NFKC", m))
        # A leading zero is what is left of a thousands separator, as in "1,024".
        values = [int(word) if re.fullmatch(r"[1-9][0-9]{0,19}", word) else word for word in words]
    else:
        values = list(m) if isinstance(m, Iterable) else [m]
    if not 1 <= len(values) <= MAX_M_VALUES:
        raise InputError(f"m has {len(values)} values, expected 1 to {MAX_M_VALUES} such as 1,16,128.")
    return list(dict.fromkeys(checked_size("m", value, least=1) for value in values))
