"""Compiles for any GPU with none present. The binaries go to Triton's cache, where a process with a GPU finds them."""

import contextlib
import hashlib
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import CompiledKernel
from triton.runtime.cache import FileCacheManager

from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.call import Call


@dataclass(frozen=True)
class _AbsentDevice:
    """Stands in for Triton's driver."""

    gpu: Gpu

    def get_current_target(self) -> GPUTarget:
        chip, arch = self.gpu.chip, self.gpu.arch
        number = int(arch.removeprefix("sm_")) if chip.backend == "cuda" else arch
        return GPUTarget(chip.backend, number, chip.warp_size)

    def get_current_device(self) -> str:
        return self.gpu.arch  # Triton keeps its target and its kernels by device.

    def get_current_stream(self, device: str) -> int:
        return 0


class _CheckedCache(FileCacheManager):
    """Triton's cache, in which a damaged entry is a miss. Triton would load it, and the config would be blamed."""

    def put_group(self, filename: str, group: dict[str, str]) -> str:
        self.put(_checksum(group), f"{filename}.sha256")
        return super().put_group(filename, group)

    def get_group(self, filename: str) -> dict[str, str] | None:
        with contextlib.suppress(OSError, ValueError):
            group = super().get_group(filename)
            if group and _checksum(group) == Path(self.cache_dir, f"{filename}.sha256").read_text():
                return group
        return None


def _checksum(group: dict[str, str]) -> str:
    return hashlib.sha256(b"".join(Path(group[name]).read_bytes() for name in sorted(group))).hexdigest()


def compile_call(call: Call, gpu: Gpu) -> CompiledKernel:
    """Compiles the call. It replaces Triton's driver for good, so it is for a process that launches nothing."""
    triton.runtime.driver.set_active(_AbsentDevice(gpu))
    triton.knobs.cache.manager_class = triton.knobs.cache.manager_class or _CheckedCache
    return call.compile()


def spilled_bytes(kernel: CompiledKernel) -> int:
    """Returns what each thread keeps in local memory for lack of registers."""
    if "amdgcn" in kernel.asm:
        return 4 * int(re.findall(r"\.vgpr_spill_count:\s*(\d+)", kernel.asm["amdgcn"])[0])
    with tempfile.NamedTemporaryFile(suffix=".cubin") as cubin:
        cubin.write(kernel.asm["cubin"])
        cubin.flush()
        command = [triton.knobs.nvidia.cuobjdump.path, "--dump-resource-usage", cubin.name]
        return int(re.findall(r"STACK:(\d+)", subprocess.check_output(command, text=True))[0])
