"""Tunes the shapes of vLLM's or SGLang's config files without importing them, and times each winner beside theirs.

python tests/benchmarks/engine_configs.py FILE...
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM, VllmProblem
from blocktune.results.engines.config_file import device_name
from blocktune.results.engines.importer import engine_files_among, read_files
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.devices import evaluator_for
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search
from blocktune.tuner.workers.pool import WorkerPool


def main(paths):
    os.environ["BLOCKTUNE_HOME"] = tempfile.mkdtemp()
    files = read_files(named for path in paths for named in engine_files_among(Path(path)))
    speedups = []
    with WorkerPool() as workers:
        evaluator = evaluator_for(workers, None, Space(VLLM_GEMM), VllmProblem.create(1, 1, 1).kind)
        theirs = {
            VllmProblem.create(m, *file.sizes): VllmConfig.from_entry(entry)
            for file, entries in files.items()
            for m, entry in entries.items()
            if file.device == device_name(evaluator.gpu.name) and not file.has_experts
        }
        if not theirs:
            sys.exit(f"None of these files is for {evaluator.gpu.name}.")
        problems, options = list(theirs), SearchOptions(Space(VLLM_GEMM))
        started = time.monotonic()
        winners = [tuned.best for tuned in run_search(problems, options, evaluator)]
        seconds = time.monotonic() - started
        baselines = list(theirs.values())
        for winner, baseline in zip(winners, baselines, strict=True):
            evaluator.precompile(winner.problem, baseline)
        for winner, baseline in zip(winners, baselines, strict=True):
            configs = list(dict.fromkeys([winner.config, baseline]))
            timed = dict(zip(configs, evaluator.rebenchmark(winner.problem, configs), strict=True))
            if not timed[baseline].ok:
                print(f"{winner.problem} is left out, since theirs fails: {timed[baseline].detail}")
                continue
            speedups.append(timed[baseline].cost / timed[winner.config].cost)
            print(f"{winner.problem}: {speedups[-1]:.3f}x; ours {winner.config}, theirs {baseline}")
    kernel = VLLM_GEMM.kernel_name(VLLM_GEMM.versions())
    print(f"{len(problems)} shapes on {kernel}, {evaluator.source} in {seconds:.0f} s")
    print(f"Our speed: mean {statistics.geometric_mean(speedups):.3f}x, {min(speedups):.3f}x to {max(speedups):.3f}x")


if __name__ == "__main__":
    main(sys.argv[1:])
