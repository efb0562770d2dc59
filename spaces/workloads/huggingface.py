"""Lists the GEMM shapes that a serving engine runs for a Hugging Face model."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.gemm.problem import GATED
from blocktune.spaces.text_file import errors_in
from blocktune.spaces.workloads.checkpoint import Checkpoint
from blocktune.spaces.workloads.engine_layers import expert_width, shards, warn_of_unknown_splits
from blocktune.spaces.workloads.shapes import Workload
from blocktune.spaces.workloads.weights import Experts, Linear

TokenCounts = int | str | Iterable[int]
# The token counts at which serving engines tune.
DEFAULT_M = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 256, 512, 1024, 1536, 2048, 3072, 4096)
MAX_M_VALUES = 4096


def engine_workloads(
    checkpoint: Checkpoint, tp: int | None = None, m: TokenCounts | None = None, *, for_engine: bool = False
) -> list[Workload]:
    """Returns each distinct weight of one GPU, at each m.

    `for_engine` leaves out the layers that vLLM and SGLang do not run as a quantized GEMM.
    """
    gpus, token_counts = checked_size("tp", 1 if tp is None else tp, least=1), parse_token_counts(m)
    settings = checkpoint.settings
    layers: dict[tuple[Any, ...], dict[str, None]] = {}
    first_sizes: dict[str, tuple[int, int]] = {}

    def add(name: str, block: int, n: int, k: int, stated: Any) -> None:
        names = layers.setdefault((n, k, *stated), {})
        if first_sizes.setdefault(name, (n, k)) == (n, k):
            names[name] = None
        elif not any(known.startswith(f"{name} ") for known in names):
            names[f"{name} (block {block})"] = None

    with errors_in(checkpoint.origin):
        checkpoint.require_whole_heads(gpus)
        linears = {weight: stated for weight, stated in settings.items() if isinstance(weight, Linear)}
        for shard in shards(linears, gpus):
            if (stated := settings[shard.first]) is not None and (shard.is_engine_gemm or not for_engine):
                add(shard.name, shard.first.block, shard.n, shard.k, stated)
        for experts, stated in settings.items():
            if isinstance(experts, Experts) and stated is not None and not for_engine:
                width = expert_width(experts, gpus, str(dict(stated).get("dtype")).endswith("mxfp4"))
                name, parts = ("expert_gate_up", 2) if experts.activation in GATED else ("expert_up", 1)
                add(name, experts.block, parts * width, experts.hidden, stated)
                add("expert_down", experts.block, experts.hidden, width, stated)
        if not layers:
            where = " but those that the engines run with other kernels" if for_engine else ""
            raise InputError(f"quantization_config leaves every layer unquantized{where}, expected one to tune.")
    if gpus > 1:
        warn_of_unknown_splits([weight for weight in linears if linears[weight] is not None])
    return [
        Workload(layer, (tokens, n, k), dict(stated), f"{checkpoint.origin}, layer {layer}")
        for (n, k, *stated), layer in zip(layers, map(" / ".join, layers.values()), strict=True)
        for tokens in token_counts
    ]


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
