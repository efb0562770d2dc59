"""The search for one call of a user's kernel: a vote on what is right, and then the usual trials."""

import logging
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import triton

from blocktune.configs.records import Outcome, Record, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import MachineError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.user.op import KernelOperation
from blocktune.results.store.trials import TrialStore
from blocktune.spaces.space import Space
from blocktune.tuner.autotune.call import KernelCall, Settings, save_call
from blocktune.tuner.autotune.vote import Vote
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.evaluators.gpu import HANG_SECONDS, GpuEvaluator
from blocktune.tuner.evaluators.predicted import PredictedEvaluator
from blocktune.tuner.workers.pool import WorkerPool

log = logging.getLogger("blocktune")

INTERPRETER_SECONDS = 60.0
DEFAULT_TRIALS, OVERLAP = 96, 16


def tune(
    call: KernelCall, configs: Mapping[BaseConfig, triton.Config], settings: Settings, asked: BaseProblem, gpu: Gpu,
    device: int | None,
) -> Record:  # fmt: skip
    """Stores the trials and the winner, and returns the winner. With no `device`, the interpreter runs the configs."""
    seconds = settings.timeout or (INTERPRETER_SECONDS if device is None else HANG_SECONDS)
    with TemporaryDirectory(prefix="blocktune-") as folder, WorkerPool(keep_server=True) as workers:
        evaluator: Evaluator
        if device is None:
            evaluator = PredictedEvaluator(workers, gpu, seconds)
            worker = evaluator.interpreter
        else:
            evaluator, worker = GpuEvaluator(workers, gpu, seconds, device), workers.gpu_worker
        try:
            saved, expected = save_call(Path(folder), call, configs, settings)
        except OSError as error:
            raise MachineError(f"Cannot save the arguments in {folder}: {error}; TMPDIR chooses another.") from error
        op = KernelOperation(asked.op.name, asked.op.kernel_version, Path(folder), list(configs), expected)
        problem = op.parse_problem(asked.as_dict())

        # Imported only now, while the workers import torch.
        from blocktune.tuner.options import SearchOptions
        from blocktune.tuner.search import run_search

        try:
            vote = Vote(op, problem, saved.arguments.views, gpu, device, workers, worker, seconds)
            restored = [number for name in settings.restore_value for number in saved.arguments.named.get(name, ())]
            vote.run(list(configs), [*saved.zeroed, *restored])
            # If none has run, nothing is known of what is right, and no further config may pass.
            untried = dict.fromkeys(() if vote.ballots else configs, Outcome(Status.INVALID, detail="it was not tried"))
            for config, outcome in (untried | vote.failures).items():
                workers.rule_out(problem, config, gpu, outcome)
            tried = [*vote.ballots | vote.failures, *(vote.compiling if vote.ballots else ())]
            trials = settings.trials or (len(tried) if device is None or not vote.ballots else DEFAULT_TRIALS)
            options = SearchOptions(Space(op), trials, overlap=OVERLAP, starting_configs=lambda problem, gpu: tried)
            [result] = run_search([problem], options, evaluator)
        finally:
            worker.stop()
    outcomes = TrialStore(gpu, evaluator.source, op.versions()).outcomes(problem)
    if wrong := [(config, outcome) for config, outcome in outcomes.items() if outcome.status is Status.WRONG_ANSWER]:
        message = "%s: %d of the %d configs tried gave a wrong result, and are left out. With %s, %s."
        log.warning(message, problem, len(wrong), len(outcomes), wrong[0][0], wrong[0][1].detail)
    return result.best
