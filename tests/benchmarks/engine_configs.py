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

from blocktune.kernels.problem import Problem
from blocktune.results.engine_files import device_name
from blocktune.results.imports import engine_files_among, read_files
from blocktune.spaces.knobs import KERNELS, TARGET, Knobs
from blocktune.spaces.space import Space
from blocktune.tuner.devices import judge_for
from blocktune.tuner.options import Options, for_target
from blocktune.tuner.run import run_search
from blocktune.tuner.workshop import Workshop, jobs_for


def main(paths):
    os.environ["BLOCKTUNE_HOME"] = tempfile.mkdtemp()
    files = read_files(named for path in paths for named in engine_files_among(Path(path)))
    speedups = []
    with Workshop(jobs_for(TARGET)) as workshop:
        judge = judge_for(workshop, None, Space.of(), Problem.of(1, 1, 1).kind)
        theirs = {
            Problem.of(m, file.n, file.k): Knobs.of_entry(entry)
            for file, entries in files.items()
            for m, entry in entries.items()
            if file.device == device_name(judge.gpu.name)
        }
        if not theirs:
            sys.exit(f"None of these files is for {judge.gpu.name}.")
        problems, options = for_target(list(theirs), Options(Space.of()), workshop, judge.gpu)
        started = time.monotonic()
        winners = [tuned.best for tuned in run_search(problems, options, judge)]
        seconds = time.monotonic() - started
        rivals = [replace(knobs, kernel=options.kernel.name) for knobs in theirs.values()]
        for winner, rival in zip(winners, rivals, strict=True):
            judge.expect(winner.problem, rival)
        for winner, rival in zip(winners, rivals, strict=True):
            entrants = list(dict.fromkeys([winner.config, rival]))
            raced = dict(zip(entrants, judge.race(winner.problem, entrants), strict=True))
            if not raced[rival].ok:
                print(f"{winner.problem} is left out, since theirs fails: {raced[rival].detail}")
                continue
            speedups.append(raced[rival].cost / raced[winner.config].cost)
            print(f"{winner.problem}: {speedups[-1]:.3f}x; ours {winner.config}, theirs {rival}")
    print(f"{len(problems)} shapes on {KERNELS[options.kernel.name]}, {judge.source} in {seconds:.0f} s")
    print(f"Our speed: mean {statistics.geometric_mean(speedups):.3f}x, {min(speedups):.3f}x to {max(speedups):.3f}x")


if __name__ == "__main__":
    main(sys.argv[1:])
