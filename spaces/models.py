"""The shapes that serving a Hugging Face model multiplies."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.problem import checked_size
from blocktune.spaces.architectures import Linear, block_layers
from blocktune.spaces.model_config import ModelSource, read_model_config, section
from blocktune.spaces.quantization import Exclusions, checkpoint_settings
from blocktune.spaces.shapes import Workload

TokenCounts = int | str | Iterable[int]
# Where serving engines tune.
DEFAULT_M = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 256, 512, 1024, 1536, 2048, 3072, 4096)
MOST_M = 4096
# A multimodal checkpoint has its language model under one of the last two.
_ROOTS = ("model", "model.language_model", "language_model.model")


def model_workloads(
    model: ModelSource, tp: int | None = None, m: TokenCounts | None = None, **given: Any
) -> list[Workload]:
    """Each distinct weight of one GPU, at each m. The settings in `given` replace the checkpoint's."""
    gpus, token_counts = checked_size("tp", 1 if tp is None else tp, least=1), parse_token_counts(m)
    config = read_model_config(model)
    try:
        text_config = section(config, "text_config") or config
        quantization = section(config, "quantization_config") or section(text_config, "quantization_config")
        quantization = section(quantization, "quantization") or quantization  # as ModelOpt nests it
        weights = _quantized_weights(block_layers(text_config, gpus), Exclusions(quantization))
        settings = _settings(quantization, {name: value for name, value in given.items() if value is not None})
    except InputError as error:
        raise InputError(f"In the model {model}, {error}") from error
    return [
        Workload(layer, (tokens, n, k), settings, f"the model {model}, layer {layer}")
        for (n, k), layer in weights.items()
        for tokens in token_counts
    ]


def _quantized_weights(blocks: list[list[Linear]], excluded: Exclusions) -> dict[tuple[int, int], str]:
    """The names of the layers that have each n and k."""
    kept: dict[Linear, None] = {}
    for block, linears in enumerate(blocks):
        for linear in linears:
            if linear not in kept and not _is_excluded(linear, block, excluded):
                kept[linear] = None
    if not kept:
        raise InputError("quantization_config leaves every layer unquantized, expected at least one to tune.")
    names: dict[tuple[int, int], list[str]] = {}
    for linear in kept:
        names.setdefault((linear.n, linear.k), []).append(linear.name)
    return {weight: " / ".join(dict.fromkeys(layers)) for weight, layers in names.items()}


def _is_excluded(linear: Linear, block: int, excluded: Exclusions) -> bool:
    def listed(module: str) -> bool:
        # Some checkpoints keep all experts in one tensor, and their names have no number.
        spellings = {module, module.replace("experts.0.", "experts.")}
        return any(f"{root}.layers.{block}.{name}" in excluded for root in _ROOTS for name in spellings)

    # And some are stored fused already.
    fused = re.sub(r"\.gate_proj$", ".gate_up_proj", linear.modules[0]).replace(".q_proj", ".qkv_proj")
    return all(map(listed, linear.modules)) or (fused != linear.modules[0] and listed(fused))


def _settings(quantization: Mapping[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    stored = checkpoint_settings(quantization) if quantization else {}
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
    if not 1 <= len(values) <= MOST_M:
        raise InputError(f"m has {len(values)} values, expected 1 to {MOST_M} such as 1,16,128.")
    return list(dict.fromkeys(checked_size("m", value, least=1) for value in values))
