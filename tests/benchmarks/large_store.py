"""Measures the time and peak memory of the commands that read or merge a whole store of 100,000 trials."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path

from blocktune.configs.records import MEASURED, Outcome, Record, Status
from blocktune.configs.table_file import publish
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.op import GEMM
from blocktune.results.landscape import read_landscapes
from blocktune.results.store.trials import merge_trials, trials_path

TRIALS = 100_000
SEARCHES = Path(__file__).parents[1] / "data" / "hopper-searches.csv.gz"
BLOCKTUNE = Path(sys.executable).with_name("blocktune")
COMMANDS = [
    ("full", [BLOCKTUNE, "export", "--all-trials", "-o", "all.csv"]),
    ("full", [BLOCKTUNE, "export", "--all-trials", "--format", "yaml", "-o", "all.yaml"]),
    ("full", [BLOCKTUNE, "export", "--format", "optuna", "-o", "studies.log"]),
    ("full", [BLOCKTUNE, "report", "-o", "report.html"]),
    ("full", [sys.executable, "-c", "import blocktune; blocktune.results.load()"]),
    ("from-home", [BLOCKTUNE, "import", "full"]),
    ("from-csv", [BLOCKTUNE, "import", "all.csv"]),
    ("from-yaml", [BLOCKTUNE, "import", "all.yaml"]),
]


def searches():
    """Yields the trials of the recorded searches, and then of the same ones with ever wider weights."""
    landscape, versions = read_landscapes([SEARCHES]), GEMM.versions()
    for copy in count():
        for (recorded, gpu), times in landscape.items():
            problem = replace(recorded, n=recorded.n + 16 * copy)
            legal = {config: us for config, us in times.items() if not why_illegal(problem, config, gpu)}
            yield [Record(problem, gpu, c, MEASURED, Outcome(Status.OK, us), versions) for c, us in legal.items()]


def fill(home):
    os.environ["BLOCKTUNE_HOME"] = str(home)
    stored, winners = 0, []
    for trials in filter(None, searches()):
        trials = trials[: TRIALS - stored]
        stored += merge_trials(trials_path(trials[0].problem, trials[0].gpu), trials)
        winners.append(min(trials, key=lambda trial: trial.outcome.us))
        if stored == TRIALS:
            break
    publish(*winners)
    print(f"{stored} trials of {len(winners)} problems", flush=True)


def main(folder):
    # In a process of its own, since a child's peak starts at its parent's.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(fill, folder / "full").result()
    for home, command in COMMANDS:
        environment, started = os.environ | {"BLOCKTUNE_HOME": str(folder / home)}, time.monotonic()
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as child:
            _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, command
        print(f"{' '.join(command[1:])}: {time.monotonic() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
