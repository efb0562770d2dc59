"""`bench --set moe`, which times `moe` beside vLLM's layer, and its GEMMs beside Humming's and DeepGEMM's."""

import json
import statistics
from collections.abc import Sequence
from dataclasses import asdict

from blocktune.cli.display import note, print_table
from blocktune.cli.search import tune_with_progress
from blocktune.kernels.grouped.op import GROUPED_GEMM
from blocktune.kernels.grouped.problem import ExpertLayer
from blocktune.spaces.space import Space
from blocktune.tuner.bench import EXPERT_TOKENS, OURS, LayerComparison


def bench_layers(layers: Sequence[ExpertLayer], tune: bool, trials: int | None, as_json: bool) -> None:
    from blocktune.tuner.bench.run import bench_experts, measuring_evaluator
    from blocktune.tuner.options import SearchOptions
    from blocktune.tuner.workers.pool import WorkerPool

    cases = [(layer, tokens) for layer in layers for tokens in EXPERT_TOKENS]
    problems = [problem for layer, tokens in cases for problem in layer.problems(tokens)]
    options, results = SearchOptions(Space(GROUPED_GEMM), trials), []
    with WorkerPool() as workers:
        evaluator = measuring_evaluator(workers, options.space, problems)
        if tune:
            tune_with_progress(problems, options, evaluator, [])
        for result in bench_experts(cases, workers, evaluator.gpu):
            results.append(result)
            note(f"{_name(result)}: " + ", ".join(f"{name} {us:.1f} µs" for name, us in _times(result).items()))
    if as_json:
        found = {"layers": list(map(asdict, results)), "speedups": _speedups(results)}
        print(json.dumps({"gpu": evaluator.gpu.name, **GROUPED_GEMM.versions()._asdict(), **found}, indent=2))
    else:
        print(f"{evaluator.gpu.name}, Triton {GROUPED_GEMM.versions().triton}; µs\n")
        _print_table(results)


def _name(result: LayerComparison) -> str:
    layer = result.layer
    return f"{layer.experts},{layer.top_k},{layer.hidden},{layer.intermediate} {layer.dtype} at {result.tokens}"


def _times(result: LayerComparison) -> dict[str, float]:
    gemms = {f"{name} GEMMs": us for name, us in sorted(result.gemms_us.items())}
    return dict(sorted(result.us.items())) | gemms | {"limit": result.limit_us}


def _speedups(results: Sequence[LayerComparison]) -> dict[str, float]:
    """Returns our whole layer's speed over each baseline, by dtype, as a geometric mean."""
    ratios: dict[str, list[float]] = {}
    for result in results:
        for name, us in _times(result).items():
            if not name.startswith(OURS):
                ours = result.us[OURS + " skewed" * name.endswith("skewed")]
                ratios.setdefault(f"{result.layer.dtype}, {name}", []).append(us / ours)
    return {name: round(statistics.geometric_mean(some), 3) for name, some in ratios.items()}


def _print_table(results: Sequence[LayerComparison]) -> None:
    names = list(dict.fromkeys(name for result in results for name in _times(result)))
    rows = ([_name(r), *(f"{_times(r)[name]:.1f}" if name in _times(r) else "-" for name in names)] for r in results)
    print_table(["E,T,H,I at tokens", *names], rows)
    print("\nOur whole layer's speed over each, as a geometric mean:\n")
    print_table(["dtype, baseline", "speedup"], ([name, f"{ratio:.2f}x"] for name, ratio in _speedups(results).items()))
    for result in results:
        for name, reason in result.left_out.items():
            note(f"A variant of {name} is left out of {_name(result)}: {reason}")
