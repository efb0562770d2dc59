"""`blocktune search --check-only`."""

from collections import Counter
from collections.abc import Sequence

from typer import Exit

from blocktune.cli.display import note
from blocktune.configs.records import PREDICTED, Status
from blocktune.kernels.problem import Problem
from blocktune.tuner.check import run_check
from blocktune.tuner.judge import Judge
from blocktune.tuner.options import Options


def check(problems: Sequence[Problem], options: Options, judge: Judge) -> None:
    counts: Counter[Status] = Counter()
    for problem, config, outcome in run_check(problems, options, judge):
        counts[outcome.status] += 1
        if not outcome.ok:
            print(f"{outcome.status}: {problem} with {config}: {outcome.detail}", flush=True)
    print(f"{counts.total()} configs: {', '.join(f'{count} {status}' for status, count in counts.most_common())}")
    if judge.source == PREDICTED:
        note(f"There is no {judge.gpu.name} here: portable configs ran in the interpreter, and the rest only compiled.")
    # A config that does not fit the chip is not a wrong one.
    if set(counts) - {Status.OK, Status.INVALID}:
        raise Exit(1)
