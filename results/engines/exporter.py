"""Writes the results of searches on the engines' kernels as files that vLLM or SGLang loads."""

import logging
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from blocktune.configs.paths import replace_text
from blocktune.configs.records import MEASURED, Record
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.kernels.vllm_gemm.config import BLOCK
from blocktune.results.engines.config_file import Content, EngineFile
from blocktune.results.store.trials import latest_trials, stored_trials

log = logging.getLogger("blocktune")


def export_engine_files(
    engine: str, folder: Path, records: Sequence[Record], unread: list[Path]
) -> tuple[dict[Path, list[Record]], int]:
    """Writes the winners into the engine's files. Returns those that each file took, and how many were left out.

    A file that is there already keeps its entries for other values of m. A damaged one stays as it is, and is added
    to `unread`.
    """
    by_file: dict[EngineFile, list[Record]] = {}
    for record in records:
        by_file.setdefault(EngineFile.of(record.problem, record.gpu, engine), []).append(record)
    files = {file.path_in(folder): _by_m(file, winners) for file, winners in by_file.items()}
    texts, left_out = {}, 0
    for path, by_m in files.items():
        try:
            # Unlike Path.exists, this does not raise for a folder that is closed to us.
            theirs = Content.read(path) if os.path.exists(path) else Content({})  # noqa: PTH110
        except InputError as error:
            log.warning("%s", error)
            unread.append(path)
            continue
        ours = _entries(by_m)
        # Any other entry may have been measured. The engines take the nearest m, so a prediction displaces it at any m.
        if any(ours.get(m) != entry for m, entry in theirs.entries.items()):
            files[path] = {m: record for m, record in by_m.items() if record.source == MEASURED}
            left_out += len(by_m) - len(files[path])
        if files[path]:
            texts[path] = Content({**theirs.entries, **_entries(files[path])}, theirs.remarks).text
    try:
        for path, text in texts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_text(path, text)
    except OSError as error:
        raise StoreError(f"Cannot write into the folder {folder}: {error.strerror}.") from error
    return {path: list(files[path].values()) for path in texts}, left_out


def _by_m(file: EngineFile, records: list[Record]) -> dict[int, Record]:
    """A file does not name the output type. For each m, a measured result is preferred, and then one for bf16."""
    if file.has_experts:
        records = _of_one_layer(file, records)
    elif file.engine == "sglang":
        records = list(map(_for_sglang, records))
    ranked = sorted(records, key=lambda r: (r.source == MEASURED, r.problem.as_dict().get("out_dtype") == "bf16"))
    return {record.problem.sizes["m"]: record for record in ranked}


def _of_one_layer(file: EngineFile, records: list[Record]) -> list[Record]:
    """A file names neither the hidden size nor the top k. Of the layers that share it, the most measured one has it."""
    layers = {record: record.problem.layer for record in records if isinstance(record.problem, ExpertsProblem)}
    counts, measured = Counter(layers.values()), Counter(layers[r] for r in records if r.source == MEASURED)
    chosen, *others = sorted(counts, key=lambda layer: (-measured[layer], -counts[layer], layer))
    if others:
        left_out = " or ".join(others)
        log.warning("Several layers share %s. It is written for %s, not for %s.", file.name, chosen, left_out)
    return [record for record in records if layers[record] == chosen]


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
