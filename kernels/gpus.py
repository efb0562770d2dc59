"""GPUs as data: what an architecture can do, and how large a card is."""

from dataclasses import dataclass
from functools import cache

from blocktune.kernels.errors import GpuError

KIB, MIB, GIB = 2**10, 2**20, 2**30


@dataclass(frozen=True)
class Architecture:
    backend: str
    shared_bytes: int  # the most that one block may use
    mma_flops: float  # of one SM in a microsecond, on 16-bit operands
    memory_bytes: float  # that memory delivers in a microsecond, per SM
    fp8_elements: tuple[str, ...] = ()  # that the tensor cores multiply
    scaled_dtypes: tuple[str, ...] = ()  # that have a block-scale instruction
    warp_size: int = 32
    tma: bool = False
    dependent_launch: bool = False
    wgmma: bool = False


_OCP = ("e4m3", "e5m2")
_MX = ("mxfp8", "mxfp4")
ARCHITECTURES = {
    "sm_80": Architecture("cuda", 163 * KIB, 2.9e6, 17e3),
    "sm_86": Architecture("cuda", 99 * KIB, 1.7e6, 8e3),
    "sm_89": Architecture("cuda", 99 * KIB, 2.5e6, 6e3, _OCP),
    "sm_90": Architecture("cuda", 227 * KIB, 7.2e6, 23e3, _OCP, tma=True, dependent_launch=True, wgmma=True),
    "sm_100": Architecture("cuda", 227 * KIB, 15e6, 50e3, _OCP, (*_MX, "nvfp4"), tma=True, dependent_launch=True),
    "sm_120": Architecture("cuda", 99 * KIB, 2.5e6, 10e3, _OCP, (*_MX, "nvfp4"), tma=True, dependent_launch=True),
    "gfx942": Architecture("hip", 64 * KIB, 4.3e6, 15e3, ("e4m3fnuz", "e5m2fnuz"), warp_size=64),
    "gfx950": Architecture("hip", 160 * KIB, 9.8e6, 28e3, _OCP, _MX, warp_size=64),
    "interpreter": Architecture("interpreter", GIB, 1.0, 1.0, tma=True),
}


@dataclass(frozen=True)
class Gpu:
    name: str
    arch: str
    sms: int
    memory_gib: int
    l2_mib: int

    @property
    def chip(self) -> Architecture:
        return ARCHITECTURES[self.arch]

    @property
    def memory_bytes(self) -> float:
        """That memory delivers in a microsecond, per SM."""
        return OWN_MEMORY_BYTES.get(self.name, self.chip.memory_bytes)

    def is_like(self, other: "Gpu") -> bool:
        """Whether one's configs suit the other."""
        return (self.arch, self.sms) == (other.arch, other.sms)


GPUS = {
    "h100": Gpu("NVIDIA H100 80GB HBM3", "sm_90", 132, 79, 50),
    "h200": Gpu("NVIDIA H200", "sm_90", 132, 139, 60),
    "a100": Gpu("NVIDIA A100-SXM4-80GB", "sm_80", 108, 79, 40),
    "l40s": Gpu("NVIDIA L40S", "sm_89", 142, 44, 96),
    "b200": Gpu("NVIDIA B200", "sm_100", 148, 178, 126),
    "rtx5090": Gpu("NVIDIA GeForce RTX 5090", "sm_120", 170, 31, 96),
    "mi300x": Gpu("AMD Instinct MI300X", "gfx942", 304, 191, 256),
    "mi355x": Gpu("AMD Instinct MI355X", "gfx950", 256, 287, 256),
}
# Of cards whose memory is faster than is usual for their architecture.
OWN_MEMORY_BYTES = {GPUS["h200"].name: 32e3}
DEFAULT_GPU = GPUS["h100"]
INTERPRETER = Gpu("Triton interpreter", "interpreter", 1, 0, 0)


def known_gpu(name: str) -> Gpu | None:
    """The card with this alias or device name, in any letter case."""
    wanted = name.strip().casefold()
    return next((gpu for alias, gpu in GPUS.items() if wanted in (alias, gpu.name.casefold())), None)


def local_gpu() -> Gpu | None:
    """This process's current card."""
    import torch  # Imported late here and below: commands that only read tables start without it.

    return gpu_at(torch.cuda.current_device()) if torch.cuda.is_available() else None


@cache
def gpu_at(index: int) -> Gpu:
    import torch

    card = torch.cuda.get_device_properties(index)
    arch = card.gcnArchName.split(":")[0] if torch.version.hip else f"sm_{card.major}{card.minor}"
    if arch not in ARCHITECTURES:
        supported = ", ".join(name for name in ARCHITECTURES if name != INTERPRETER.arch)
        raise GpuError(f"{card.name} is {arch}, and blocktune has kernels for {supported}.")
    return Gpu(card.name, arch, card.multi_processor_count, card.total_memory // GIB, card.L2_cache_size // MIB)
