"""The page's data. A view holds times that compare: those of one GPU, kind of problem and pair of versions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from blocktune.configs.records import MEASURED, Record
from blocktune.kernels.errors import MAX_SIZE
from blocktune.kernels.gemm.cost_model import floor_us
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu, known_gpu
from blocktune.kernels.versions import Versions, current_versions
from blocktune.results.report.searches import Search, SearchKey, searches_in
from blocktune.results.store.benchmarks import BenchmarkRecord

MAX_CAUSES, MAX_DETAIL = 20, 500
_NO_SEARCH = Search(trials=0, fastest=None, failures=[], dots=[], improvements=[], tiles=[], axis_costs=[])


class _ViewKey(NamedTuple):
    gpu: str
    kind: Problem
    task: str
    versions: Versions


@dataclass
class _Row:
    """All that is stored about one problem from one source."""

    problem: Problem
    source: str
    search: Search = _NO_SEARCH
    entry: Record | None = None
    contest: BenchmarkRecord | None = None


def views_of(
    trials: pd.DataFrame, entries: Sequence[Record], contests: Sequence[BenchmarkRecord]
) -> list[dict[str, Any]]:
    """Those of the installed versions come first, and among them those with the most measurements."""
    rows: defaultdict[_ViewKey, dict[SearchKey, _Row]] = defaultdict(dict)

    def row_of(key: SearchKey, task: str = "") -> _Row:
        view = rows[_ViewKey(key.gpu, key.problem.kind, task, key.versions)]
        return view.setdefault(key, _Row(key.problem, key.source))

    for key, search in searches_in(trials).items():
        row_of(key).search = search
    for entry in entries:
        row_of(SearchKey(entry.problem, entry.gpu.name, entry.source, entry.versions)).entry = entry
    for contest in contests:
        row_of(SearchKey(contest.problem, contest.gpu.name, MEASURED, contest.versions), contest.task).contest = contest

    cards = {card.name: card for card in [entry.gpu for entry in entries] + [contest.gpu for contest in contests]}
    views = [_view(key, list(found.values()), cards.get(key.gpu) or known_gpu(key.gpu)) for key, found in rows.items()]
    return sorted(views, key=lambda view: (not view["current"], -sum(row["measured"] for row in view["rows"])))


def _view(key: _ViewKey, rows: list[_Row], gpu: Gpu | None) -> dict[str, Any]:
    rows.sort(key=lambda row: (row.problem.n, row.problem.k, row.problem.batch, row.problem.m, row.source))
    large = replace(key.kind, m=MAX_SIZE, n=MAX_SIZE, k=MAX_SIZE)
    settings = [f"{name}={value}" for name, value in large.unusual_settings().items()]
    causes = _causes(rows)
    return {
        "gpu": key.gpu,
        "kind": " ".join([large.dtype, *settings]) + (f", task {key.task}" if key.task else ""),
        "versions": f"Triton {key.versions.triton}, kernel {key.versions.kernel}",
        "current": key.versions == current_versions(),
        "roof": _roof(large, gpu) if gpu else None,
        "rows": [_row(row) for row in rows],
        "causes": causes[:MAX_CAUSES],
        "moreCauses": len(causes[MAX_CAUSES:]),
    }


def _roof(large: Problem, gpu: Gpu) -> dict[str, float]:
    """Only the tensor cores limit a problem this large."""
    return {"flopsPerUs": large.flops / floor_us(large, gpu), "bytesPerUs": gpu.rates.memory_bytes * gpu.sms}


def _row(row: _Row) -> dict[str, Any]:
    problem, search, contest = row.problem, row.search, row.contest
    best = (row.entry.config, row.entry.outcome.cost) if row.entry else search.fastest
    times = sorted(contest.us.items()) if contest else []
    imprecise = contest.imprecise if contest else {}
    return {
        "m": problem.m,
        "weight": f"{problem.n},{problem.k}" + (f" batch={problem.batch}" if problem.batch != 1 else ""),
        "flops": problem.flops,
        "bytes": problem.bytes_moved,
        "measured": row.source == MEASURED,
        "config": str(best[0]) if best else None,
        "us": best[1] if best else None,
        "inTable": row.entry is not None,
        "contest": [{"name": name, "us": us, "imprecise": name in imprecise} for name, us in times],
        "trials": search.trials,
        "failed": list(Counter(failure.status for failure in search.failures).items()),
        "dots": search.dots,
        "improvements": search.improvements,
        "tiles": search.tiles,
        "axisCosts": search.axis_costs,
    }


def _causes(rows: Sequence[_Row]) -> list[dict[str, Any]]:
    """The most frequent first, each with one of its messages."""
    cases = defaultdict(list)
    for row in rows:
        for failure in row.search.failures:
            cases[failure.cause, row.source].append((row.problem, failure.detail))
    return [
        {
            "status": status,
            "measured": source == MEASURED,
            "trials": len(found),
            "shapes": len({problem for problem, _ in found}),
            "example": found[0][1][:MAX_DETAIL],
        }
        for ((status, _), source), found in sorted(cases.items(), key=lambda case: -len(case[1]))
    ]
