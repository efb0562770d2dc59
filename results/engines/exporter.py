"""Writes the results of searches on the engines' kernel as files that vLLM or SGLang loads."""

import os
from collections.abc import Sequence
from pathlib import Path

from blocktune.configs.paths import replace_text
from blocktune.configs.records import MEASURED, Record
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.vllm_gemm.config import BLOCK
from blocktune.results.engines.config_file import EngineFile, engine_device_name, entries_text, read_entries
from blocktune.results.store.trials import latest_trials, stored_trials


def export_engine_files(engine: str, folder: Path, records: Sequence[Record]) -> tuple[dict[Path, list[Record]], int]:
    """Writes the winners into the engine's files. Returns those that each file took, and how many were left out.

    A file that is there already keeps its entries for other values of m.
    """
    files: dict[Path, dict[int, Record]] = {}
    # A file does not name the output type. For each m, a measured result is preferred, and then one for bf16.
    for record in sorted(records, key=lambda r: (r.source == MEASURED, r.problem.as_dict()["out_dtype"] == "bf16")):
        m, n, k, _ = record.problem.sizes.values()
        path = folder / EngineFile(n, k, engine_device_name(record.gpu, engine), engine).name
        files.setdefault(path, {})[m] = _for_sglang(record) if engine == "sglang" else record
    texts, offered = {}, sum(map(len, files.values()))
    for path, by_m in files.items():
        # Unlike Path.exists, this does not raise for a folder that is closed to us.
        theirs = read_entries(path) if os.path.exists(path) else {}  # noqa: PTH110
        ours = _entries(by_m)
        # Any other entry may have been measured. The engines take the nearest m, so a prediction displaces it at any m.
        if any(ours.get(m) != entry for m, entry in theirs.items()):
            files[path] = {m: record for m, record in by_m.items() if record.source == MEASURED}
        if files[path]:
            texts[path] = entries_text({**theirs, **_entries(files[path])})
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in texts.items():
            replace_text(path, text)
    except OSError as error:
        raise StoreError(f"Cannot write into the folder {folder}: {error.strerror}.") from error
    return {path: list(files[path].values()) for path in texts}, offered - sum(map(len, files.values()))


def _entries(records: dict[int, Record]) -> dict[int, dict[str, object]]:
    return {m: record.config.as_dict() for m, record in records.items()}


def _for_sglang(best: Record) -> Record:
    """Returns the best result with a BLOCK_SIZE_K of 128. With less, SGLang's kernel never advances its scales."""
    if best.config.as_dict()["BLOCK_SIZE_K"] == BLOCK:
        return best
    trials = latest_trials(stored_trials(best.problem, best.gpu))
    alike = (trial for trial in trials if (trial.source, trial.versions) == (best.source, best.versions))
    usable = [trial for trial in alike if trial.outcome.ok and trial.config.as_dict()["BLOCK_SIZE_K"] == BLOCK]
    if not usable:
        raise InputError(
            f"SGLang needs a BLOCK_SIZE_K of {BLOCK}, and no stored trial of {best.problem} on {best.gpu.name} has "
            f"passed with it; search that shape again with --target vllm."
        )
    return min(usable, key=lambda trial: trial.outcome.cost)
