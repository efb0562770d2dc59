"""Chooses the standard format in which a converted model is saved, and writes its quantization_config."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import DTYPES, GROUPS_K
from blocktune.nn.checkpoints.tensors import Keys
from blocktune.nn.checkpoints.wrapping import REMEDY


class Standard(NamedTuple):
    config: dict[str, Any]
    suffixes: Keys
    block: tuple[int, int]

    @property
    def method(self) -> str:
        return self.config["quant_method"]

    def leaving(self, linears: Iterable[str], experts: Iterable[str]) -> dict[str, Any]:
        """Returns the config with a list of the modules that are saved as floats."""
        if self.method == "compressed-tensors":
            return self.config | {"ignore": [*sorted(linears), *(f"re:{re.escape(e)}\\." for e in sorted(experts))]}
        if self.method == "modelopt":
            return self.config | {"ignore": [*sorted(linears), *(f"{name}*" for name in sorted(experts))]}
        return self.config | {"modules_to_not_convert": sorted({*linears, *experts})}


def standard_for(
    dtype: str, has_gpt_oss_experts: bool, block: tuple[int, int], earlier: dict[str, Any] | None
) -> Standard:
    """`block` is for FP8, and `earlier` is the config of layers that transformers has loaded as block FP8."""
    pair = DTYPES[dtype]
    if dtype == "fp8":
        config = earlier or {"quant_method": "fp8", "fmt": "e4m3", "activation_scheme": "dynamic"}
        rows, columns = config.setdefault("weight_block_size", list(block))
        return Standard(config, Keys("", "_scale_inv"), (rows, columns))
    block = 1, pair.b.group_k
    if pair.b.name == "mxfp4" and has_gpt_oss_experts:
        return Standard({"quant_method": "mxfp4"}, Keys("_blocks", "_scales"), block)
    group = {"num_bits": pair.b.element.bits, "type": "float", "group_size": pair.b.group_k}
    if pair.b.name == "nvfp4":
        # Its form with NVFP4 activations needs their calibration. compressed-tensors' reciprocal would round.
        groups = {"group_0": {"targets": ["Linear"], "weights": group | {"dynamic": False}}}
        config = {"quant_method": "modelopt", "quant_algo": "W4A16_NVFP4", "config_groups": groups}
        return Standard(
            config | {"producer": {"name": "blocktune", "dtype": dtype}}, Keys("", "_scale", "_scale_2"), block
        )
    group |= {"strategy": "group", "symmetric": True, "scale_dtype": "torch.uint8"}
    activations = group | {"dynamic": True} if pair.a.scale else None
    scheme: dict[str, Any] = {"weights": group | {"dynamic": False}, "input_activations": activations}
    format, values = ("mxfp4-pack-quantized", "_packed") if pair.b.packing == 2 else ("mxfp8-quantized", "")
    config = {"quant_method": "compressed-tensors", "format": format, "quantization_status": "compressed"}
    groups = {"group_0": {"targets": ["Linear"], "format": format, **scheme}}
    return Standard(config | {"config_groups": groups}, Keys(values, "_scale"), block)


def earlier_config(model: Any, has_other_quantized: bool, dtype: str) -> dict[str, Any] | None:
    """Returns the config of the modules that another library has quantized, if any are left."""
    config = dict(getattr(model.config, "quantization_config", None) or {})
    method = getattr(config.get("quant_method"), "value", config.get("quant_method"))
    if not has_other_quantized and (method in ("fp8", "mxfp8") or getattr(model, "hf_quantizer", None) is None):
        return None
    if (
        (method, dtype) != ("fp8", "fp8")
        or not config.get("weight_block_size")
        or config.get("activation_scheme") == "static"
    ):
        raise InputError(
            f"the model also has weights in another format than {dtype} (its quant_method is {method!r}), "
            f"and one quantization_config cannot describe both; {REMEDY}."
        )
    return config | {"quant_method": method}


def common_block(weights: Sequence[tuple[Sequence[int], Sequence[int]]]) -> tuple[int, int]:
    """Takes shapes and their blocks. Returns the smallest block, halved until it divides the sizes that it can."""
    block = []
    for axis in (0, 1):
        side = min(own[axis] for _, own in weights)
        while any(not divides(side, shape[axis]) and divides(min(GROUPS_K), shape[axis]) for shape, _ in weights):
            side //= 2
        block.append(side)
    return block[0], block[1]


def divides(side: int, size: int) -> bool:
    """Tells whether all blocks are equally large, as transformers assumes when it dequantizes."""
    return size <= side or size % side == 0
