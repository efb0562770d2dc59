"""Describes the number formats: element types, their block scales, and the pairs that `gemm` multiplies."""

from dataclasses import dataclass

from blocktune.kernels.errors import require_choice


@dataclass(frozen=True)
class Element:
    name: str
    bits: int
    torch_name: str
    largest: float
    mantissa_bits: int = 0
    bias: int = 0


E4M3 = Element("e4m3", 8, "float8_e4m3fn", 448.0, mantissa_bits=3, bias=7)
E5M2 = Element("e5m2", 8, "float8_e5m2", 57344.0, mantissa_bits=2, bias=15)
E4M3_FNUZ = Element("e4m3fnuz", 8, "float8_e4m3fnuz", 240.0, mantissa_bits=3, bias=8)
E5M2_FNUZ = Element("e5m2fnuz", 8, "float8_e5m2fnuz", 57344.0, mantissa_bits=2, bias=16)
E2M1 = Element("e2m1", 4, "float4_e2m1fn_x2", 6.0, mantissa_bits=1, bias=1)
E8M0 = Element("e8m0", 8, "float8_e8m0fnu", 2.0**127, bias=127)
BF16 = Element("bf16", 16, "bfloat16", 3.38e38)
FP16 = Element("fp16", 16, "float16", 65504.0)
FP32 = Element("fp32", 32, "float32", 3.4e38)


@dataclass(frozen=True)
class Format:
    """An operand's format: its element type, and the type of the scale that `group_k` elements along k share."""

    name: str
    element: Element
    scale: Element | None = None
    group_k: int = 0

    @property
    def free_groups(self) -> bool:
        """Whether scales may have any group size, or be left out. The microscaling formats fix theirs."""
        return self.element.bits == 8 and self.scale in (FP32, None)

    @property
    def packing(self) -> int:
        """The number of elements in each stored value."""
        return 2 if self.element.bits == 4 else 1

    @property
    def fnuz_variant(self) -> "Format | None":
        return FORMATS.get(f"{self.name}_fnuz")


FORMATS = {
    format.name: format
    for format in (
        Format("fp8", E4M3, FP32, 128),
        Format("bf8", E5M2, FP32, 128),
        Format("fp8_fnuz", E4M3_FNUZ, FP32, 128),
        Format("bf8_fnuz", E5M2_FNUZ, FP32, 128),
        Format("mxfp8", E4M3, E8M0, 32),
        Format("mxfp4", E2M1, E8M0, 32),
        Format("nvfp4", E2M1, E4M3, 16),
    )
}
UNSCALED_BF16 = Format("bf16", BF16)


@dataclass(frozen=True)
class Dtype:
    """The formats of A and B that a `dtype` name stands for, and its default settings."""

    a: Format
    b: Format
    group_n: int = 1
    out_dtype: str = "bf16"


DTYPES = {
    "fp8": Dtype(FORMATS["fp8"], FORMATS["fp8"], group_n=128),
    "bf8": Dtype(FORMATS["bf8"], FORMATS["bf8"], group_n=128),
    "mxfp8": Dtype(FORMATS["mxfp8"], FORMATS["mxfp8"]),
    "mxfp4": Dtype(FORMATS["mxfp4"], FORMATS["mxfp4"]),
    "nvfp4": Dtype(FORMATS["nvfp4"], FORMATS["nvfp4"], out_dtype="fp16"),
    "bf16xmxfp4": Dtype(UNSCALED_BF16, FORMATS["mxfp4"]),
    "bf16xnvfp4": Dtype(UNSCALED_BF16, FORMATS["nvfp4"]),
}
OUT_DTYPES = {"bf16": BF16, "fp16": FP16, "fp32": FP32, "fp8": E4M3}
GROUPS_N = (1, 2, 4, 8, 16, 32, 64, 128)
GROUPS_K = (32, 64, 128, 256)


def dtype_named(name: str) -> Dtype:
    require_choice("dtype", name, DTYPES)
    return DTYPES[name]


def out_dtype_name(out_dtype: object) -> str:
    """Returns one of `OUT_DTYPES`, given that name or the torch dtype."""
    torch_names = {element.torch_name: name for name, element in OUT_DTYPES.items()}
    text = str(out_dtype).removeprefix("torch.")
    name = torch_names.get(text, text)
    require_choice("out_dtype", name, OUT_DTYPES)
    return name


def ceil_div(size: int, step: int) -> int:
    return -(-size // step)
