"""Builds the page from its views. A view holds the times of one GPU, kind of problem and pair of versions."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import jinja2
from plotly.offline import get_plotlyjs

from blocktune.configs.records import MEASURED, Record, op_field
from blocktune.configs.redact import without_paths
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import MAX_SIZE
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import BUILT_IN, Versions
from blocktune.kernels.runtime.compat import triton_version
from blocktune.results.report.searches import Search, summarize
from blocktune.results.store.benchmarks import BenchmarkRecord

MAX_CAUSES, MAX_DETAIL = 20, 500
_NUMBER = re.compile(r"0x[0-9a-f]+|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


@dataclass
class _Row:
    """Collects what is stored about one problem from one source."""

    problem: BaseProblem
    gpu: Gpu
    source: str
    trials: list[Record] = field(default_factory=list)
    entry: Record | None = None
    benchmark: BenchmarkRecord | None = None


def views_of(
    trials: Iterable[Record], entries: Iterable[Record], benchmarks: Iterable[BenchmarkRecord]
) -> list[dict[str, Any]]:
    """Returns the views of the installed versions first, and among them those with the most measurements."""
    views: dict[tuple[str, BaseProblem, str, Versions], dict[Hashable, _Row]] = defaultdict(dict)

    @cache
    def row_of(problem: BaseProblem, gpu: Gpu, source: str, versions: Versions, task: str) -> _Row:
        return views[gpu.name, problem.kind, task, versions].setdefault((problem, source), _Row(problem, gpu, source))

    for trial in trials:
        row_of(trial.problem, trial.gpu, trial.source, trial.versions, "").trials.append(trial)
    for entry in entries:
        row_of(entry.problem, entry.gpu, entry.source, entry.versions, "").entry = entry
    for timed in benchmarks:
        row_of(timed.problem, timed.gpu, MEASURED, timed.versions, timed.task).benchmark = timed
    found = [_view(list(rows.values()), task, versions) for (_, _, task, versions), rows in views.items()]
    return sorted(found, key=lambda view: (not view["current"], -sum(row["measured"] for row in view["rows"])))


def _view(rows: list[_Row], task: str, versions: Versions) -> dict[str, Any]:
    problem, gpu = rows[0].problem, rows[0].gpu
    op, (first, *others) = problem.op, list(problem.sizes) or [""]
    rows.sort(key=lambda row: ([row.problem.sizes.get(name, 1) for name in (*others, first)], row.source))
    searches = [summarize(row.trials) for row in rows]
    causes = _causes(rows, searches)
    # Only its code knows the version of an operation that is not built in.
    is_current = versions == op.versions() if op.name in BUILT_IN else versions.triton == triton_version()
    return {
        "gpu": gpu.name,
        "kind": " ".join([*op_field(op).values(), problem.settings]).strip() + (f", task {task}" if task else ""),
        "versions": f"Triton {versions.triton}, kernel {versions.kernel}",
        "current": is_current,
        "firstSize": first,
        "otherSizes": ",".join(name for name in others if name != "batch"),
        "roof": _roof(problem, gpu),
        "rows": [_row(row, search, first, others) for row, search in zip(rows, searches, strict=True)],
        "causes": causes[:MAX_CAUSES],
        "moreCauses": len(causes[MAX_CAUSES:]),
    }


def _roof(problem: BaseProblem, gpu: Gpu) -> dict[str, float] | None:
    problem = getattr(problem, "dense", problem)  # A grouped product has the roof of a dense one.
    # Only the tensor cores limit a problem this large.
    op = problem.op
    large = op.parse_problem(problem.as_dict() | dict.fromkeys(problem.sizes, MAX_SIZE))
    if not op.flops(large):
        return None
    return {"flopsPerUs": op.flops(large) / op.floor_us(large, gpu), "bytesPerUs": gpu.rates.memory_bytes * gpu.sms}


def _row(row: _Row, search: Search, first: str, others: Sequence[str]) -> dict[str, Any]:
    problem, sizes, best = row.problem, row.problem.sizes, row.entry or search.fastest
    times = sorted(row.benchmark.us.items()) if row.benchmark else []
    imprecise = row.benchmark.imprecise if row.benchmark else {}
    batch = f" batch={sizes['batch']}" if "batch" in others and sizes["batch"] != 1 else ""
    return {
        "m": sizes.get(first, 1),
        "weight": ",".join(str(sizes.get(name, 1)) for name in others if name != "batch") + batch,
        "flops": problem.op.flops(problem),
        "bytes": problem.op.bytes_moved(problem),
        "measured": row.source == MEASURED,
        "config": best and str(best.config),
        "us": best and best.outcome.us,
        "inTable": row.entry is not None,
        "benchmark": [{"name": name, "us": us, "imprecise": name in imprecise} for name, us in times],
        "trials": search.trials,
        "failed": list(Counter(failure.status.value for failure in search.failures).items()),
        "dots": search.dots,
        "improvements": search.improvements,
        "tileAxes": search.tile_axes,
        "tiles": search.tiles,
        "axisCosts": search.axis_costs,
    }


def _causes(rows: Sequence[_Row], searches: Sequence[Search]) -> list[dict[str, Any]]:
    """Groups the failures whose messages differ only in their numbers, and puts the most frequent first."""
    cases = defaultdict(list)
    for row, search in zip(rows, searches, strict=True):
        for failure in search.failures:
            detail = without_paths(failure.detail)
            cases[failure.status.value, _NUMBER.sub("#", detail), row.source].append((row.problem, detail))
    return [
        {
            "status": status,
            "measured": source == MEASURED,
            "trials": len(found),
            "shapes": len({problem for problem, _ in found}),
            "example": found[0][1][:MAX_DETAIL],
        }
        for (status, _, source), found in sorted(cases.items(), key=lambda case: -len(case[1]))
    ]


def page_html(views: Sequence[dict[str, Any]]) -> str:
    """Renders one self-contained page, with the views, the scripts and the plotting library in it."""
    loader = jinja2.PackageLoader("blocktune.results.report", ".")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates.get_template("page.html").render(views=views, plotly=get_plotlyjs())
