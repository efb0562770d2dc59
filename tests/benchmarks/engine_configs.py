"""Tunes the shapes of vLLM's or SGLang's config files without importing them, and races each winner against theirs.

python tests/benchmarks/engine_configs.py FILE...
"""

import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.vllm_gemm.config import KERNELS, TARGET, VllmConfig
from blocktune.results.engines.config_file import device_name
from blocktune.results.engines.importer import engine_files_among, read_files
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.devices import evaluator_for
from blocktune.tuner.options import SearchOptions, for_target
from blocktune.tuner.search import run_search
from blocktune.tuner.workers.pool import WorkerPool, jobs_for


def main(paths):
    os.environ["BLOCKTUNE_HOME"] = tempfile.mkdtemp()
    files = read_files(named for path in paths for named in engine_files_among(Path(path)))
    speedups = []
    with WorkerPool(jobs_for(TARGET)) as workers:
        evaluator = evaluator_for(workers, None, Space.create(), Problem.create(1, 1, 1).kind)
        theirs = {
            Problem.create(m, file.n, file.k): VllmConfig.from_entry(entry)
            for file, entries in files.items()
            for m, entry in entries.items()
            if file.device == device_name(evaluator.gpu.name)
        }
        if not theirs:
            sys.exit(f"None of these files is for {evaluator.gpu.name}.")
        problems, options = for_target(list(theirs), SearchOptions(Space.create()), workers, evaluator.gpu)
        started = time.monotonic()
        winners = [tuned.best for tuned in run_search(problems, options, evaluator)]
        seconds = time.monotonic() - started
        rivals = [replace(knobs, kernel=options.kernel.name) for knobs in theirs.values()]
        for winner, rival in zip(winners, rivals, strict=True):
            evaluator.expect(winner.problem, rival)
        for winner, rival in zip(winners, rivals, strict=True):
            entrants = list(dict.fromkeys([winner.config, rival]))
            raced = dict(zip(entrants, evaluator.race(winner.problem, entrants), strict=True))
            if not raced[rival].ok:
                print(f"{winner.problem} is left out, since theirs fails: {raced[rival].detail}")
                continue
            speedups.append(raced[rival].cost / raced[winner.config].cost)
            print(f"{winner.problem}: {speedups[-1]:.3f}x; ours {winner.config}, theirs {rival}")
    print(f"{len(problems)} shapes on {KERNELS[options.kernel.name]}, {evaluator.source} in {seconds:.0f} s")
    print(f"Our speed: mean {statistics.geometric_mean(speedups):.3f}x, {min(speedups):.3f}x to {max(speedups):.3f}x")


if __name__ == "__main__":
    main(sys.argv[1:])
