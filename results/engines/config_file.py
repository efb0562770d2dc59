"""Names and parses the config files of vLLM and SGLang. Each is for one weight and GPU, with an entry for each m."""

import json
import re
import reprlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.vllm_gemm.config import BLOCK, VllmConfig
from blocktune.spaces.loader import without_repeats
from blocktune.spaces.text_file import errors_in, parse_json, read_text

BLOCK_SHAPES = {"vllm": f"[{BLOCK},{BLOCK}]", "sglang": f"[{BLOCK}, {BLOCK}]"}
MAX_ENTRIES = 8192
_NAME = re.compile(
    rf"N=(\d{{1,10}}),K=(\d{{1,10}}),device_name=([^,\0]{{1,100}}),dtype=fp8_w8a8,block_shape=\[{BLOCK},( ?){BLOCK}\]"
)
# On AMD's GPUs vLLM names the model by its PCI id, so the driver's "MI300X VF" and "MI325 OAM" are not its names.
_AMD_MODEL = re.compile(r"MI(300X_HF|300X|300A|308X|325)")
Entries = Mapping[int, dict[str, Any]]


class EngineFile(NamedTuple):
    """The fields of a config file's name."""

    n: int
    k: int
    device: str
    engine: str

    @classmethod
    def named(cls, name: str) -> "EngineFile | None":
        """Parses a file's name, which a download may have URL-escaped or added to. Returns None for any other name."""
        match = _NAME.search(unquote(name))
        return match and cls(int(match[1]), int(match[2]), device_name(match[3]), "sglang" if match[4] else "vllm")

    @property
    def name(self) -> str:
        block_shape = BLOCK_SHAPES[self.engine]
        return f"N={self.n},K={self.k},device_name={self.device},dtype=fp8_w8a8,block_shape={block_shape}.json"

    def is_for(self, gpu: Gpu) -> bool:
        return self.device == device_name(gpu.name) or _vllm_name(self.device) == engine_device_name(gpu, "vllm")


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


def read_entries(path: Path) -> Entries:
    """Reads and checks a config file, and returns its entries by m, each as it was written."""
    text = read_text(path, "config file")
    with errors_in(f"the config file {path}"):
        entries = parse_json(text, object_pairs_hook=without_repeats)
        if not isinstance(entries, dict) or not 1 <= len(entries) <= MAX_ENTRIES:
            raise InputError(f"there is {reprlib.repr(entries)}, expected a config for 1 to {MAX_ENTRIES} values of m.")
        return without_repeats(_checked(key, entry) for key, entry in entries.items())


def entries_text(entries: Entries) -> str:
    return json.dumps(dict(sorted(entries.items())), indent=4) + "\n"


def _checked(key: str, entry: Any) -> tuple[int, dict[str, Any]]:
    m = checked_size("m", int(key) if re.fullmatch(r"\s*[0-9]{1,20}\s*", key) else key[:40], least=1)
    try:
        VllmConfig.from_entry(entry)
    except InputError as error:
        raise InputError(f"at m = {m}, {error}") from error
    return m, entry
