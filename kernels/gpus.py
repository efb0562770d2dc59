"""Describes GPUs: the features of each architecture, and the size and speed of each known model."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from blocktune.kernels.errors import GpuError

KIB, MIB, GIB = 2**10, 2**20, 2**30


class Rates(NamedTuple):
    """The throughput of one SM, per microsecond."""

    mma_flops: float  # on 16-bit operands, with fp32 sums
    memory_bytes: float

    @classmethod
    def from_datasheet(cls, tflops: float, tb_per_s: float, sms: int) -> "Rates":
        """Scales published peaks by the share of them that an H100 reaches."""
        return cls(0.96 * tflops * 1e6 / sms, 0.9 * tb_per_s * 1e6 / sms)


@dataclass(frozen=True)
class Architecture:
    backend: str
    shared_bytes: int  # the most that one block may use
    rates: Rates  # of its most common GPU
    fp8_elements: tuple[str, ...] = ()  # that the tensor cores multiply
    scaled_dtypes: tuple[str, ...] = ()  # that have a block-scale instruction
    warp_size: int = 32
    tma: bool = False
    dependent_launch: bool = False
    wgmma: bool = False
    tensor_memory_columns: int = 0
    l3_mib: int = 0  # a cache behind L2, which the driver does not report


_OCP, _FNUZ, _MX = ("e4m3", "e5m2"), ("e4m3fnuz", "e5m2fnuz"), ("mxfp8", "mxfp4")
_HOPPER = Architecture("cuda", 227 * KIB, Rates(7.2e6, 23e3), _OCP, tma=True, dependent_launch=True, wgmma=True)
_BLACKWELL = replace(_HOPPER, scaled_dtypes=(*_MX, "nvfp4"), wgmma=False)

ARCHITECTURES = {
    "sm_80": Architecture("cuda", 163 * KIB, Rates(2.9e6, 17e3)),
    "sm_86": Architecture("cuda", 99 * KIB, Rates(1.7e6, 8e3)),
    "sm_89": Architecture("cuda", 99 * KIB, Rates(2.5e6, 6e3), _OCP),
    "sm_90": _HOPPER,
    **dict.fromkeys(("sm_100", "sm_103"), replace(_BLACKWELL, rates=Rates(15e6, 50e3), tensor_memory_columns=512)),
    "sm_120": replace(_BLACKWELL, rates=Rates(2.5e6, 10e3), shared_bytes=99 * KIB),
    # It has sm_120's block-scale instruction, but Triton 3.7 cannot compile that for it.
    "sm_121": replace(_BLACKWELL, rates=Rates.from_datasheet(125, 0.273, 48), shared_bytes=99 * KIB, scaled_dtypes=()),
    "gfx942": Architecture("hip", 64 * KIB, Rates(4.3e6, 15e3), _FNUZ, warp_size=64, l3_mib=256),
    "gfx950": Architecture("hip", 160 * KIB, Rates(9.8e6, 28e3), _OCP, _MX, warp_size=64, l3_mib=256),
    "interpreter": Architecture("interpreter", GIB, Rates(1.0, 1.0), tma=True),
}
# The GPUs that differ from their architecture's most common one, by a pattern in their names. The first match counts.
_OWN_RATES = {
    r"H[18]00 PCIe": Rates.from_datasheet(756, 2.0, 114),
    r"H[18]00 NVL": Rates.from_datasheet(835, 3.9, 132),
    r"H200 NVL": Rates(Rates.from_datasheet(835, 4.8, 132).mma_flops, 32e3),
    r"H200|GH200 144G\w*": Rates(7.2e6, 32e3),
    r"GH200": Rates.from_datasheet(989, 4.0, 132),
    r"H20-3e": Rates.from_datasheet(148, 4.8, 78),
    r"H20": Rates.from_datasheet(148, 4.0, 78),
    r"RTX 4090": Rates.from_datasheet(165, 1.008, 128),
    r"RTX 5090": Rates.from_datasheet(209.5, 1.792, 170),
}


@dataclass(frozen=True)
class Gpu:
    name: str
    arch: str
    sms: int
    memory_gib: int
    l2_mib: int  # the last-level cache

    @property
    def chip(self) -> Architecture:
        return ARCHITECTURES[self.arch]

    @property
    def rates(self) -> Rates:
        own = (rates for model, rates in _OWN_RATES.items() if re.search(rf"\b({model})\b", self.name, re.IGNORECASE))
        return next(own, self.chip.rates)

    def is_like(self, other: "Gpu") -> bool:
        """Tells whether configs that were tuned for one GPU suit the other."""
        return (self.arch, self.sms) == (other.arch, other.sms)


GPUS = {
    "h100": Gpu("NVIDIA H100 80GB HBM3", "sm_90", 132, 79, 50),
    "h200": Gpu("NVIDIA H200", "sm_90", 132, 139, 60),
    "h100-pcie": Gpu("NVIDIA H100 PCIe", "sm_90", 114, 79, 50),
    "h100-nvl": Gpu("NVIDIA H100 NVL", "sm_90", 132, 93, 60),
    "h200-nvl": Gpu("NVIDIA H200 NVL", "sm_90", 132, 139, 60),
    "h800": Gpu("NVIDIA H800", "sm_90", 132, 79, 50),
    "h20": Gpu("NVIDIA H20", "sm_90", 78, 95, 60),
    "gh200": Gpu("NVIDIA GH200 480GB", "sm_90", 132, 94, 60),
    "a100": Gpu("NVIDIA A100-SXM4-80GB", "sm_80", 108, 79, 40),
    "l40s": Gpu("NVIDIA L40S", "sm_89", 142, 44, 96),
    "b200": Gpu("NVIDIA B200", "sm_100", 148, 178, 126),
    "b300": Gpu("NVIDIA B300 SXM6 AC", "sm_103", 148, 267, 126),
    "gb10": Gpu("NVIDIA GB10", "sm_121", 48, 119, 24),
    "rtx5090": Gpu("NVIDIA GeForce RTX 5090", "sm_120", 170, 31, 96),
    "mi300x": Gpu("AMD Instinct MI300X", "gfx942", 304, 191, 256),
    "mi355x": Gpu("AMD Instinct MI355X", "gfx950", 256, 287, 256),
}
DEFAULT_GPU = GPUS["h100"]
INTERPRETER = Gpu("Triton interpreter", "interpreter", 1, 0, 0)


def known_gpu(name: str) -> Gpu | None:
    """Returns the GPU with this alias or device name, whatever its letter case and punctuation."""
    wanted = _letters(name)
    return next((gpu for alias, gpu in GPUS.items() if wanted in (_letters(alias), _letters(gpu.name))), None)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()).removeprefix("nvidia")


def local_gpu() -> Gpu | None:
    """Returns this process's current GPU, or None if it has none that the kernels can run on."""
    import torch  # Imported late here and below: commands that only read tables start without it.

    try:
        return gpu_at(torch.cuda.current_device()) if torch.cuda.is_available() else None
    except GpuError:
        return None


@cache
def gpu_at(index: int) -> Gpu:
    import torch

    device = torch.cuda.get_device_properties(index)
    arch = device.gcnArchName.split(":")[0] if torch.version.hip else f"sm_{device.major}{device.minor}"
    if arch not in ARCHITECTURES:
        supported = ", ".join(name for name in ARCHITECTURES if name != INTERPRETER.arch)
        raise GpuError(f"{device.name} is {arch}, and blocktune has kernels for {supported}.")
    cache_mib = max(device.L2_cache_size // MIB, ARCHITECTURES[arch].l3_mib)
    return Gpu(device.name, arch, device.multi_processor_count, device.total_memory // GIB, cache_mib)
