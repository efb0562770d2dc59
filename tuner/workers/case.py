"""One problem's tensors on the GPU, and the check and timing of configs on them."""

import math
import warnings
from collections.abc import Callable, Hashable, Sequence
from functools import partial

import torch

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import INTERPRETER, Gpu
from blocktune.kernels.operation import Inputs
from blocktune.kernels.runtime.launch_cache import CachedLaunch
from blocktune.tuner.workers.timing import (
    RotatingBuffers,
    SingleUseBuffers,
    time_interleaved,
    time_sustained,
    use_side_stream,
)


class BenchmarkCase:
    """Holds the reference, and enough copies of the inputs to keep L2 cold."""

    def __init__(self, problem: BaseProblem, gpu: Gpu, device: str = "cuda") -> None:
        self.gpu, self._op = gpu, problem.op
        if device == "cuda":
            use_side_stream()
        torch.manual_seed(0)
        inputs = self._op.make_inputs(problem, device)
        self.checker = self._op.checker(inputs)
        size = self._op.bytes_moved(problem) or sum(t.nbytes for t in (*_tensors(inputs), *inputs.get("buffers", ())))
        self.buffers: RotatingBuffers | SingleUseBuffers
        if self.checker.is_repeatable:
            self.buffers = RotatingBuffers(size, self._op.floor_us(problem, gpu), gpu)
        else:
            self.buffers = SingleUseBuffers(size, gpu)
        self.plain_sets = self._op.input_sets(inputs, self.buffers.copies)
        self._sets: dict[Hashable, list[Inputs]] = {}

    def input_sets(self, config: BaseConfig) -> list[Inputs]:
        if (layout := config.weight_layout) not in self._sets:
            self._sets[layout] = [self._op.prepare(inputs, config) for inputs in self.plain_sets]
        return self._sets[layout]

    def mismatch(self, inputs: Inputs, run: Callable[[], object], config: BaseConfig | None = None) -> str | None:
        """Resets this set's outputs, and describes what `run` leaves wrong in them."""
        self.checker.reset(inputs, config)
        run()
        return self.checker.mismatch(inputs)

    def evaluate(
        self, configs: Sequence[BaseConfig], rounds: int, cutoff_us: float = math.inf, *, sustained: bool = False
    ) -> list[Outcome]:
        """Times distinct configs in turns. Each is checked when launched, and again when its graph is replayed."""
        timers, faults = {}, {}
        for config in configs:
            sets, run = self.input_sets(config), self._launcher(config)
            faults[config] = self.mismatch(sets[0], partial(run, sets[0]), config)
            if faults[config] is None:
                timers[config] = self.buffers.timer(run, sets, partial(self.checker.reset, config=config))
        if sustained:
            times = time_sustained(timers, rounds)
        else:
            times = time_interleaved(timers, rounds, cutoff_us, back_to_back=True)
        for config, timer in timers.items():
            faults[config] = self.mismatch(self.input_sets(config)[-1], timer.replay, config)
        return [
            Outcome(Status.WRONG_ANSWER, detail=fault) if fault else Outcome(Status.OK, times[config])
            for config, fault in faults.items()
        ]

    def _launcher(self, config: BaseConfig) -> Callable[[Inputs], None]:
        """Returns a function that launches the config. Where it can, only its first call plans the launch."""
        cached = None

        def run(inputs: Inputs) -> None:
            nonlocal cached
            if cached:
                cached.run([tensor.data_ptr() for tensor in _tensors(inputs)])
            else:
                launches = [call.run() for call in self._op.calls(inputs, config, self.gpu)]
                cached = CachedLaunch.from_launches(launches, _tensors(inputs))

        return run


def interpreted_mismatch(problem: BaseProblem, config: BaseConfig) -> str | None:
    """Runs in the interpreter's process, and describes what the config gets wrong there."""
    torch.manual_seed(0)
    op = problem.op
    checker = op.checker(inputs := op.make_inputs(problem, "cpu"))
    checker.reset(inputs := op.prepare(inputs, config), config)
    with warnings.catch_warnings(action="ignore"):  # numpy's, about NaN and overflow, which a GPU does not give.
        for call in op.calls(inputs, config, INTERPRETER):
            call.run()
    return checker.mismatch(inputs)


def _tensors(inputs: Inputs) -> list[torch.Tensor]:
    return [value for value in inputs.values() if isinstance(value, torch.Tensor)]
