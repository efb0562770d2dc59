"""Names and parses the config files of vLLM and SGLang. Each is for one weight and GPU, with an entry for each m."""

import json
import re
import reprlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.compat import triton_version
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.kernels.vllm_gemm.config import BLOCK, VllmConfig
from blocktune.spaces.loader import without_repeats
from blocktune.spaces.text_file import errors_in, parse_json, read_text

BLOCK_SHAPES = {"vllm": f"[{BLOCK},{BLOCK}]", "sglang": f"[{BLOCK}, {BLOCK}]"}
MAX_ENTRIES = 8192
# A name that goes on with "_down" is for an expert layer's second GEMM alone, and one with a comma for another format.
_NAME = re.compile(
    r"(N=\d{1,10},K=\d{1,10}|E=\d{1,10},N=\d{1,10}),device_name=([^,\0]{1,100}),"
    rf"dtype=fp8_w8a8,block_shape=\[{BLOCK},( ?){BLOCK}\](?!_down|,)"
)
# On AMD's GPUs vLLM names the model by its PCI id, so the driver's "MI300X VF" and "MI325 OAM" are not its names.
_AMD_MODEL = re.compile(r"MI(300X_HF|300X|300A|308X|325)")
_REMARK = "triton_version"  # vLLM's tuning script writes this key beside the entries.
Entries = Mapping[int, dict[str, Any]]


class EngineFile(NamedTuple):
    """The fields of a config file's name."""

    weight: str  # "N=7168,K=2048" for a dense layer, and "E=128,N=768" for experts
    device: str
    engine: str

    @classmethod
    def named(cls, name: str) -> "EngineFile | None":
        """Parses a file's name, which a download may have URL-escaped or added to. Returns None for any other name."""
        match = _NAME.search(unquote(name))
        return match and cls(match[1], device_name(match[2]), "sglang" if match[3] else "vllm")

    @classmethod
    def of(cls, problem: BaseProblem, gpu: Gpu, engine: str) -> "EngineFile":
        """Returns the file in which the engine looks for the problem's config."""
        device = engine_device_name(gpu, engine)
        if engine == "vllm" and isinstance(problem, ExpertsProblem) and "H200" in device.split("_"):
            device = "NVIDIA_H200"  # for every model of that family
        return cls(weight_name(problem), device, engine)

    @property
    def has_experts(self) -> bool:
        return self.weight.startswith("E=")

    @property
    def sizes(self) -> list[int]:
        return list(map(int, re.findall(r"\d+", self.weight)))

    @property
    def name(self) -> str:
        return f"{self.weight},device_name={self.device},dtype=fp8_w8a8,block_shape={BLOCK_SHAPES[self.engine]}.json"

    def path_in(self, folder: Path) -> Path:
        """SGLang has a folder of expert files for each Triton, and takes every part of its name for a number."""
        if self.has_experts and self.engine == "sglang":
            folder = folder / "configs" / "_".join(["triton", *re.findall(r"\d+", triton_version())[:3]])
        return folder / self.name

    def is_for(self, gpu: Gpu) -> bool:
        return self.device == device_name(gpu.name) or _vllm_name(self.device) == engine_device_name(gpu, "vllm")


def weight_name(problem: BaseProblem) -> str:
    if isinstance(problem, ExpertsProblem):
        return f"E={problem.experts},N={problem.intermediate}"
    return f"N={problem.sizes['n']},K={problem.sizes['k']}"


def device_name(gpu_name: str) -> str:
    return re.sub(r"[\s/]+", "_", gpu_name)


def engine_device_name(gpu: Gpu, engine: str) -> str:
    """Gives the name under which the engine looks for this GPU's files."""
    name = device_name(gpu.name)
    if engine != "vllm":
        return name
    if gpu.arch == "gfx942" and not _AMD_MODEL.search(name):  # Some drivers say only "AMD Radeon Graphics".
        by_sms = {228: "MI300A", 304: "MI325X" if gpu.memory_gib > 192 else "MI300X"}
        return f"AMD_Instinct_{by_sms[gpu.sms]}" if gpu.sms in by_sms else name
    return _vllm_name(name)


def _vllm_name(device: str) -> str:
    model = _AMD_MODEL.search(device)
    return f"AMD_Instinct_{model[0].replace('325', '325X')}" if model else device


class Content(NamedTuple):
    """What a config file holds."""

    entries: Entries  # by m, each as it was written
    remarks: Mapping[str, Any] = {}

    @classmethod
    def read(cls, path: Path) -> "Content":
        text = read_text(path, "config file")
        with errors_in(f"the config file {path}"):
            found = parse_json(text, object_pairs_hook=without_repeats)
            remarks = {_REMARK: found.pop(_REMARK)} if isinstance(found, dict) and _REMARK in found else {}
            if not isinstance(found, dict) or not 1 <= len(found) <= MAX_ENTRIES:
                raise InputError(
                    f"there is {reprlib.repr(found)}, expected a config for 1 to {MAX_ENTRIES} values of m."
                )
            return cls(without_repeats(_checked(key, entry) for key, entry in found.items()), remarks)

    @property
    def text(self) -> str:
        return json.dumps({**self.remarks, **{str(m): self.entries[m] for m in sorted(self.entries)}}, indent=4) + "\n"


def _checked(key: str, entry: Any) -> tuple[int, dict[str, Any]]:
    m = checked_size("m", int(key) if re.fullmatch(r"\s*[0-9]{1,20}\s*", key) else key[:40], least=1)
    try:
        VllmConfig.from_entry(entry)
    except InputError as error:
        raise InputError(f"at m = {m}, {error}") from error
    return m, entry
