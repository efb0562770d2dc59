"""Writes the results of searches on the engines' kernel as files that vLLM or SGLang loads."""

import os
from pathlib import Path
from typing import cast

from blocktune.configs.home import home, replace_text
from blocktune.configs.records import MEASURED, Record
from blocktune.kernels.errors import InputError, StoreError
from blocktune.results.engine_files import EngineFile, device_name, entries_text, read_entries
from blocktune.results.export import best_records
from blocktune.results.store import standing, stored_trials
from blocktune.spaces.knobs import BLOCK, TARGET, Knobs


def export_engine_files(engine: str, folder: Path) -> dict[Path, list[Record]]:
    """A file that is there already keeps its entries for other values of m. Returns what went into each file."""
    records = best_records(Knobs)
    if not records:
        ours = "only configs of blocktune's own kernels, which would mean nothing there" if best_records() else "none"
        raise InputError(
            f"{engine} needs configs of its own kernel, and {home()} has {ours}; "
            f"blocktune search --target {TARGET} makes them."
        )
    files: dict[Path, dict[int, Record]] = {}
    # A file does not name the output type. Of the results for one m the last stands: a measured one, then bf16's.
    for record in sorted(records, key=lambda r: (r.source == MEASURED, r.problem.out_dtype == "bf16")):
        m, n, k = record.problem.shape
        path = folder / EngineFile(n, k, device_name(record.gpu.name), engine).name
        files.setdefault(path, {})[m] = _with_whole_steps(record) if engine == "sglang" else record
    texts = {
        # Unlike Path.exists, this does not raise for a folder that is closed to us.
        path: entries_text({**(read_entries(path) if os.path.exists(path) else {}), **_entries(by_m)})  # noqa: PTH110
        for path, by_m in files.items()
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in texts.items():
            replace_text(path, text)
    except OSError as error:
        raise StoreError(f"Cannot write into the folder {folder}: {error.strerror}.") from error
    return {path: list(by_m.values()) for path, by_m in files.items()}


def _entries(records: dict[int, Record]) -> dict[int, dict[str, object]]:
    return {m: cast(Knobs, record.config).entry() for m, record in records.items()}


def _with_whole_steps(best: Record) -> Record:
    """Releases of SGLang's kernel never move on to the next scale if a step is shorter than a block."""
    if best.config.tile_k == BLOCK:
        return best
    trials = standing(stored_trials(best.problem, best.gpu, Knobs))
    alike = (trial for trial in trials if (trial.source, trial.versions) == (best.source, best.versions))
    usable = [trial for trial in alike if trial.outcome.ok and trial.config.tile_k == BLOCK]
    if not usable:
        raise InputError(
            f"SGLang needs a BLOCK_SIZE_K of {BLOCK}, and no stored trial of {best.problem} on {best.gpu.name} has "
            f"passed with it; search that shape again with --target {TARGET}."
        )
    return min(usable, key=lambda trial: trial.outcome.cost)
