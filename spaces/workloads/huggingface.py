"""Lists the problems that a serving engine runs for a Hugging Face model."""

import logging
from collections.abc import Iterator

from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gemm.problem import GATED
from blocktune.kernels.grouped.problem import MOE_DTYPES, ExpertLayer
from blocktune.spaces.text_file import errors_in
from blocktune.spaces.workloads.checkpoint import Checkpoint, Settings
from blocktune.spaces.workloads.engine_layers import Shard, expert_width, shards, warn_of_unknown_splits
from blocktune.spaces.workloads.experts import layer_workloads
from blocktune.spaces.workloads.shapes import Workload
from blocktune.spaces.workloads.token_counts import TokenCounts, parse_token_counts
from blocktune.spaces.workloads.weights import Experts, Linear

log = logging.getLogger("blocktune")


def engine_workloads(
    checkpoint: Checkpoint, tp: int | None = None, ep: int | None = None, m: TokenCounts | None = None,
    *, for_engine: bool = False,
) -> list[Workload]:  # fmt: skip
    """Returns the problems of one GPU's dense layers, and then those of its experts.

    `for_engine` leaves out the layers that vLLM and SGLang do not run as a quantized GEMM.
    """
    tp, ep = (checked_size(name, 1 if size is None else size, least=1) for name, size in (("tp", tp), ("ep", ep)))
    if tp % ep and ep % tp:
        raise InputError(f"ep is {ep} and tp is {tp}, expected one to be a multiple of the other.")
    token_counts, weights = parse_token_counts(m), checkpoint.settings
    linears = {weight: stated for weight, stated in weights.items() if isinstance(weight, Linear)}
    routed = {weight: stated for weight, stated in weights.items() if isinstance(weight, Experts)}
    with errors_in(checkpoint.origin):
        if ep > 1 and not routed:
            raise InputError(f"there are no experts, expected some for ep {ep} to divide.")
        checkpoint.require_whole_heads(tp)
        dense = [shard for shard in shards(linears, tp) if shard.is_engine_gemm or not for_engine]
        layers: dict[tuple[ExpertLayer, Settings], None] = {}
        for experts, stated in routed.items():
            if stated is not None:
                dtype = dict(stated).get("dtype", "fp8")
                width = expert_width(experts, max(tp // ep, 1), dtype.endswith("mxfp4"))
                if dtype in MOE_DTYPES and dict(stated).get("group_k") in (None, DTYPES[dtype].b.group_k):
                    sizes = experts.count, experts.top_k, experts.hidden, width
                    layers[ExpertLayer(*sizes, MOE_DTYPES[dtype], experts.activation, experts.bias, ep), stated] = None
                elif for_engine:
                    log.warning("The experts are not tuned: they are not FP8 in blocks of 128.")
                else:
                    dense += _as_dense(experts, width)
        workloads = [
            Workload(name, (tokens, n, k), dict(stated), f"{checkpoint.origin}, layer {name}")
            for (n, k, stated), name in _distinct(dense, checkpoint).items()
            for tokens in token_counts
        ]
        counts = None if m is None else token_counts
        workloads += [each for layer, stated in layers for each in layer_workloads(layer, counts, **dict(stated))]
        if not workloads:
            where = " but those that the engines run with other kernels" if for_engine else ""
            raise InputError(f"quantization_config leaves every layer unquantized{where}, expected one to tune.")
    if tp > 1:
        warn_of_unknown_splits([weight for weight, stated in linears.items() if stated is not None])
    return workloads


def _as_dense(experts: Experts, width: int) -> Iterator[Shard]:
    """Yields one expert's two GEMMs, for a format that `moe` does not take."""
    name, parts = ("expert_gate_up", 2) if experts.activation in GATED else ("expert_up", 1)
    yield Shard(name, parts * width, experts.hidden, experts)
    yield Shard("expert_down", experts.hidden, width, experts)


def _distinct(dense: list[Shard], checkpoint: Checkpoint) -> dict[tuple[int, int, Settings], str]:
    """Names each distinct quantized weight after the layers that have it."""
    names: dict[tuple[int, int, Settings], dict[str, str]] = {}
    first_sizes: dict[str, tuple[int, int]] = {}
    for shard in dense:
        if (stated := checkpoint.settings[shard.first]) is not None:
            is_first = first_sizes.setdefault(shard.name, (shard.n, shard.k)) == (shard.n, shard.k)
            name = shard.name if is_first else f"{shard.name} (block {shard.first.block})"
            names.setdefault((shard.n, shard.k, stated), {}).setdefault(shard.name, name)
    return {weight: " / ".join(own.values()) for weight, own in names.items()}
