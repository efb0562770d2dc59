"""Compiles and loads an engine's kernels while its weights load, and says what runs where."""

import hashlib
import shlex
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from pathlib import Path

import torch
import triton
from filelock import FileLock, Timeout
from torch import Tensor

from blocktune._experts.functional import moe
from blocktune._experts.warmup import GroupedStep, grouped_steps
from blocktune._gemm.dispatch import silence
from blocktune._warmup import MAX_M, AnyStep, compiled, shape_steps
from blocktune.configs.lookup import choose
from blocktune.configs.records import MEASURED
from blocktune.configs.tables import gpu_named
from blocktune.engines.layers import linear
from blocktune.kernels.experts.weights import PreparedExperts, problems_of
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu, local_gpu
from blocktune.kernels.grouped.problem import ExpertLayer, GroupedProblem
from blocktune.spaces.workloads.experts import DEFAULT_TOKENS, layer_of
from blocktune.spaces.workloads.token_counts import DEFAULT_M


class Startup:
    """Hears of all of a model's layers first, so that it can compile for them at once, and then runs each kind.

    A problem here stands for its layer at every number of tokens.
    """

    def __init__(self, model: str, tp: int, ep: int, max_tokens: int, say: Callable[[str], object]) -> None:
        self._command = ["blocktune", "search", "--model", model]
        self._command += [*["--tp", str(tp)] * (tp > 1), *["--ep", str(ep)] * (ep > 1)]
        self._max_tokens, self._say, self._steps = min(max_tokens, MAX_M), say, cache(self._distinct_steps)
        self._added: set[Problem] = set()
        self._ours, self._left = Counter[str](), Counter[str]()
        self._warm: set[Problem] = set()
        self._waiting: list[Callable[[], None]] = []

    def when_built(self, add: Callable[[], None]) -> None:
        """Puts off the adding of a layer until `compile`, when the rest of the model exists."""
        self._waiting.append(add)

    def add_linear(self, n: int, k: int, has_bias: bool, activation: str | None = None) -> None:
        # A layer that leaves its bias to the caller, or to another rank, runs without one.
        self._added.update(_linear_problem(n, k, bias, activation) for bias in {False, has_bias})
        self._ours["linear"] += 1

    def add_experts(self, layer: ExpertLayer, has_shared: bool = False) -> None:
        """With a shared expert among the routed ones, the layer is not the one that the model's config describes."""
        if has_shared and layer.problems(1)[0] not in self._added:
            self._command += ["--experts", f"{layer.experts},{layer.top_k},{layer.hidden},{layer.intermediate}"]
        self._added.add(layer.problems(1)[0])
        self._ours["expert"] += 1

    def leave(self, reason: str) -> None:
        self._left[reason] += 1

    def compile(self) -> None:
        """Compiles for the layers that were added since the last call, on all cores, and prints their summary."""
        while self._waiting:
            self._waiting.pop()()
        if self._ours or self._left:
            silence(problems := [each for problem in self._added for each in _at_tuned_counts(problem)])
            if problems and (gpu := local_gpu()):
                self._compile_on_one_rank(gpu)
            self._say(self._summary(problems))
            for each in (self._added, self._ours, self._left):
                each.clear()

    def warm_linear(self, weight: Tensor, scale: Tensor, bias: Tensor | None, activation: str | None = None) -> None:
        n, k = weight.shape
        for used in (None, bias):
            for x in self._inputs(_linear_problem(n, k, used is not None, activation), weight):
                linear(x, weight, scale, used, activation)

    def warm_experts(self, experts: PreparedExperts, top_k: int, expert_map: Tensor | None) -> None:
        (gate_up, _), _ = problems_of(experts.form, 1, top_k, 0 if expert_map is None else len(expert_map))
        for x in self._inputs(gate_up, experts.w13.values):
            ids = x.new_full((len(x), top_k), -1, dtype=torch.int32)
            moe(x, experts, ids, ids.float(), expert_map=expert_map)

    def _inputs(self, problem: Problem, weight: Tensor) -> Iterable[Tensor]:
        """Yields tokens for each step that has not run, since a binary is loaded only when it first runs."""
        if problem not in self._warm:
            self._warm.add(problem)
            for step in self._steps(problem):
                tokens = step.problems[0].tokens if isinstance(step, GroupedStep) else step.problem.m
                yield weight.new_zeros((tokens, problem.k), dtype=torch.bfloat16)

    def _compile_on_one_rank(self, gpu: Gpu) -> None:
        """A machine's ranks have the same steps. The first takes all cores, and the others wait to share its cache."""
        work = str([triton.knobs.cache.dir, gpu.arch, self._max_tokens, *sorted(map(repr, self._added))])
        name = f"blocktune-{hashlib.sha256(work.encode()).hexdigest()[:16]}.lock"
        lock, steps = FileLock(Path(tempfile.gettempdir(), name)), chain.from_iterable(map(self._steps, self._added))
        try:
            with lock.acquire(blocking=False):
                compiled(steps, gpu)
        except Timeout:
            list(steps)  # Listing them takes seconds, and each rank needs them later.
            lock.acquire()
            lock.release()

    def _distinct_steps(self, problem: Problem) -> list[AnyStep]:
        if isinstance(problem, GroupedProblem):
            return [*grouped_steps([problem], self._max_tokens, gpu_named(None))]
        return [*shape_steps(map(problem.with_m, range(1, self._max_tokens + 1)), gpu_named(None))]

    def _summary(self, problems: list[Problem]) -> str:
        text = f"blocktune runs {self._ours['linear']} linear layers and {self._ours['expert']} expert layers"
        text += "".join(f", and leaves {count} to the engine since {reason}" for reason, count in self._left.items())
        # A search of the model tunes a linear layer's plain product, whose config then serves the layer.
        gpu, tunable = gpu_named(None), {problem.simpler or problem for problem in problems}
        measured = sum(choose(problem, gpu).source == MEASURED for problem in tunable)
        text += f". {measured} of its {len(tunable)} problems are measured on {gpu.name}." if tunable else "."
        return text if measured == len(tunable) else f"{text} To tune the others: {shlex.join(self._command)}"


def _linear_problem(n: int, k: int, bias: bool, activation: str | None) -> Problem:
    return Problem.create(1, n, k, float_input=True, bias=bias, activation=activation)


def _at_tuned_counts(problem: Problem) -> list[Problem]:
    if isinstance(problem, GroupedProblem):
        return [each for tokens in DEFAULT_TOKENS for each in layer_of(problem).problems(tokens)]
    return [problem.with_m(m) for m in DEFAULT_M]
