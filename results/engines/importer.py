"""Imports the config files of vLLM and SGLang, as starting points for searches of those engines' kernels."""

import itertools
import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from blocktune.configs.paths import home, replace_text, writing
from blocktune.configs.table_file import best_records
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.vllm_gemm.config import BLOCK, VllmConfig
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM
from blocktune.results.engines.config_file import Content, EngineFile, Entries, weight_name
from blocktune.spaces.space import Space

log = logging.getLogger("blocktune")
MAX_FOLDER_ENTRIES = 100_000
_EXPECTED = f"expected a name such as {EngineFile('N=7168,K=2048', 'NVIDIA_H200', 'vllm').name}"


def imports_folder() -> Path:
    return home(VLLM_GEMM) / "imports"


def read_files(named: Iterable[tuple[EngineFile, Path]], required: bool = True) -> dict[EngineFile, Entries]:
    found = {file: entries for file, path in named if (entries := _legal_entries(file, path))}
    if required and not found:
        raise InputError("No config there can run on the engines' kernel, expected at least one.")
    return found


def store_files(found: dict[EngineFile, Entries]) -> None:
    for file, entries in found.items():
        with writing(path := imports_folder() / file.name):
            replace_text(path, Content(entries).text)


def imported_configs(problem: BaseProblem, gpu: Gpu) -> list[VllmConfig]:
    """Returns the config that an engine would pick for this m from each file for this weight, this GPU's first."""
    own, others, tokens = [], [], problem.sizes["m"]
    for path in sorted(imports_folder().glob(f"{weight_name(problem)},*.json")):
        file = EngineFile.named(path.name)
        try:
            entries = file and _legal_entries(file, path)
        except InputError as error:
            log.warning("%s", error)
            continue
        if file and entries:
            config = VllmConfig.from_entry(entries[min(entries, key=lambda m: abs(m - tokens))], gpu.chip.backend)
            if file.is_for(gpu):
                own.append(config)
            else:  # Triton refuses the options of another vendor's backend.
                others.append(replace(config, extra=VllmConfig.extra))
    return list(dict.fromkeys(own + others))


def folder_paths(folder: Path) -> list[Path]:
    paths = list(itertools.islice(folder.rglob("*"), MAX_FOLDER_ENTRIES + 1))
    if len(paths) > MAX_FOLDER_ENTRIES:
        raise InputError(f"The folder {folder} holds more than {MAX_FOLDER_ENTRIES:,} files, expected at most that.")
    return sorted(paths)


def engine_files_among(
    source: Path, paths: list[Path] | None = None, required: bool = True
) -> list[tuple[EngineFile, Path]]:
    """Finds the config files in a folder, or the one that `source` is. `paths` is the folder's listing, if known."""
    # Unlike Path's methods, these do not raise for a name that is too long or a folder that is closed to us.
    if not os.path.exists(source):  # noqa: PTH110
        raise InputError(f"Cannot import {source}: there is no such file or folder.")
    if not os.path.isdir(source):  # noqa: PTH112
        if file := EngineFile.named(source.name):
            return [(file, source)]
        raise InputError(f"The name of {source} must give the weight, the GPU and the format; {_EXPECTED}.")

    paths = folder_paths(source) if paths is None else paths
    # A hidden file with such a name is what macOS or an editor keeps about the real one.
    candidates = [path for path in paths if path.suffix.lower() == ".json" and not path.name.startswith(".")]
    named = [(file, path) for path in candidates if (file := EngineFile.named(path.name))]
    if required and not named:
        raise InputError(
            f"The folder {source} has no config file for a whole layer in FP8 blocks of 128, and no table or trials; "
            f"{_EXPECTED}, or the path of an export itself."
        )
    if skipped := len(candidates) - len(named):
        log.warning("Skipped %d JSON files in %s that are not for a whole layer in block FP8.", skipped, source)
    return named


def _legal_entries(file: EngineFile, path: Path) -> Entries:
    entries = {m: _for_experts(entry) if file.has_experts else entry for m, entry in Content.read(path).entries.items()}
    faults = {m: fault for m, entry in entries.items() if (fault := VllmConfig.from_entry(entry).why_illegal())}
    if faults:
        log.warning("Skipped m = %s of %s: %s.", ", ".join(map(str, faults)), path, next(iter(faults.values())))
    return {m: entry for m, entry in entries.items() if m not in faults}


def _for_experts(entry: dict[str, Any]) -> dict[str, Any]:
    """Drops the keys that some releases refuse, and shortens a step to one block, as vLLM's launcher does."""
    kept = {name: value for name, value in entry.items() if name not in ("USE_TMA", "SPLIT_K")}
    return kept | {"BLOCK_SIZE_K": min(entry["BLOCK_SIZE_K"], BLOCK)}


def engine_space(problems: Iterable[BaseProblem], gpu: Gpu, space: Space) -> Space:
    """Adds the further options of the imported configs and stored winners, each set as a value of `extra`."""
    imported = [config for problem in problems for config in imported_configs(problem, gpu)]
    stored = [record.config for record in best_records(space.op) if record.gpu.name == gpu.name]
    extras = (vars(config)["extra"] for config in (VllmConfig(), *imported, *stored))
    return space.with_axes({"extra": tuple(dict.fromkeys(extras))})
