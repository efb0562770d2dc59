"""Predicts a config's time from the bytes it moves, the flops it does and the waves its tiles make over the SMs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from blocktune.kernels.config import PIPELINES, Config
from blocktune.kernels.gpus import MIB, Gpu
from blocktune.kernels.plan import Mma, mma_element_bytes, mma_of, repacked_operands
from blocktune.kernels.problem import Problem
from blocktune.spaces.normalize import axis_columns


class Costs(NamedTuple):
    """In microseconds, unless a factor. Fitted to timings on an H100; other GPUs differ by their rates alone."""

    launch: float
    mma_factor: float  # on the tensor cores' peak time
    operand_read: float  # of a KiB from shared memory by the MMA
    load: float  # of a KiB into an SM
    latency: float  # of a load, which the stages hide
    step: float  # of each step along k: barriers and waits
    promote: float  # of 1024 sums by one warpgroup
    tile: float  # of starting and ending a tile
    store: float  # of 1024 results
    split: float  # of meeting the other parts
    partial: float  # of parking or fetching 1024 sums
    l2_load: float  # of a MiB from L2, by all SMs together


COSTS = {
    "pointer": Costs(4.79, 1.31, 0.00334, 0.0155, 0.775, 0.454, 0.00107, 0.15, 0.141, 1.68, 0.108, 0.0315),
    "tma": Costs(4.23, 0.8, 0.001, 0.0143, 0.741, 0.434, 0.000533, 0.232, 0.12, 1.95, 0.0951, 0.0314),
    "specialized": Costs(3.88, 0.774, 0.00676, 0.0104, 0.525, 0.0701, 0.000461, 0.34, 0.0325, 1.55, 0.234, 0.0778),
}
# Of 1024 elements that the portable kernel converts, or turns from columns to rows, on their way to the MMA.
DECODE_US = {Mma.FP8: 0.0, Mma.SCALED: 0.0, Mma.WIDENED: 0.015, Mma.EXPANDED: 0.04}
TRANSPOSE_US = 0.02
EXTRA_PASS_US = 2.0
REGISTERS_PER_SM = 65536


def floor_us(problem: Problem, gpu: Gpu) -> float:
    """What the tensor cores or the memory need, whichever is more."""
    return max(problem.flops / _mma_rate(problem, gpu), problem.bytes_moved / gpu.chip.memory_bytes) / gpu.sms


class CostModel:
    """For fixed configs, and any problem of one kind."""

    def __init__(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> None:
        self._gpu = gpu
        self.axes = axes = axis_columns(configs)
        table = np.array([COSTS[pipeline] for pipeline in PIPELINES])
        self._costs = Costs(*table[[PIPELINES.index(config.pipeline) for config in configs]].T)
        self._specialized = axes["pipeline"] == "specialized"
        tile_m, tile_n, tile_k = axes["tile_m"], axes["tile_n"], axes["tile_k"]
        self._sums = tile_m * tile_n / 1024

        mma_bytes = mma_element_bytes(kind, gpu)
        stored = (tile_m * kind.a.element.bits + tile_n * kind.b.element.bits) / 8
        self._stage_kib = np.where(self._specialized, (tile_m + tile_n) * mma_bytes, stored) * tile_k / 1024
        warps = axes["warp_m"] * axes["warp_n"]
        threads = warps * gpu.chip.warp_size
        registers = np.minimum(255, 64 + 2048 * self._sums / threads) * threads
        fitting = np.minimum(
            gpu.chip.shared_bytes / (1024 * self._stage_kib * axes["stages"]), REGISTERS_PER_SM / registers
        )
        self._resident = np.where(self._specialized, axes["blocks_per_sm"], np.maximum(1, np.floor(fitting)))

        # A step's work on each unit of an SM. Warpgroups overlap one another, but each waits for its own MMA.
        costs, warpgroups = self._costs, np.maximum(1, warps / 4)
        rows, columns = np.where(axes["swap"], tile_n, tile_m), np.where(axes["swap"], tile_m, tile_n)
        read_kib = rows / 64 * (64 * np.ceil(columns / 128) + columns) * tile_k * mma_bytes / 1024
        peak = 2048 * self._sums * tile_k / _mma_rate(kind, gpu)
        self._mma = _slowest(costs.mma_factor * peak, costs.operand_read * read_kib)
        self._convert = np.where(self._specialized, 0, _conversion_us(kind, gpu, tile_m, tile_n) * tile_k)
        dots = np.maximum(1, tile_k / (kind.group_k if kind.b.free_groups else 256))
        # Scales that differ along both sides of a tile cost a second operation for each sum.
        column_scales = np.where(axes["swap"], kind.a.scale is not None, kind.b.scale is not None and kind.group_n < 64)
        promotions = dots * self._sums * kind.b.free_groups * (1 + column_scales)
        self._chain = costs.step * dots + (self._mma + costs.promote * promotions) / warpgroups + self._convert
        self._latency = costs.latency / np.maximum(1, axes["stages"] - 1)

    def microseconds(self, problem: Problem) -> np.ndarray:
        axes, costs, gpu = self.axes, self._costs, self._gpu
        split_k = axes["split_k"]
        items = self.work_items(problem)
        steps = np.ceil(np.ceil(problem.k / axes["tile_k"]) / split_k)
        busiest = np.ceil(items / gpu.sms)
        together = np.minimum(busiest, self._resident)
        waves = busiest / together

        busy = _slowest(self._mma + self._convert, costs.load * self._stage_kib)
        step = _slowest(together * busy, self._chain, self._latency)
        reduction = np.where(split_k > 1, costs.split + costs.partial * self._sums * (1 + split_k / 2), 0)
        ending = costs.tile + costs.store * self._sums + reduction
        l2 = costs.l2_load * items * steps * self._stage_kib * 1024 / MIB * 132 / gpu.sms
        memory = problem.bytes_moved / (gpu.chip.memory_bytes * gpu.sms)
        passes = EXTRA_PASS_US * axes["a_preshuffle_quant"] + self._specialized * _repack_us(problem, gpu)
        return costs.launch + passes + ending + _slowest(waves * (steps * step + ending) - ending, l2, memory)

    def work_items(self, problem: Problem) -> np.ndarray:
        tiles = np.ceil(problem.m / self.axes["tile_m"]) * np.ceil(problem.n / self.axes["tile_n"])
        return np.maximum(1, problem.batch * tiles * self.axes["split_k"])


def _slowest(*times: np.ndarray | float) -> np.ndarray:
    """A soft maximum, since units that are nearly as busy as the slowest also get in its way."""
    return np.asarray(sum(np.square(np.square(time)) for time in times)) ** 0.25


def _mma_rate(problem: Problem, gpu: Gpu) -> float:
    return gpu.chip.mma_flops * 2 / mma_element_bytes(problem, gpu)


def _conversion_us(kind: Problem, gpu: Gpu, tile_m: np.ndarray, tile_n: np.ndarray) -> np.ndarray:
    """For each unit of k."""
    decode = DECODE_US[mma_of(kind, gpu)]
    a = decode * (kind.a.element.bits < 16) + TRANSPOSE_US * (kind.layout[0] == "c")
    b = decode + TRANSPOSE_US * (kind.layout[1] == "c")
    return (a * tile_m + b * tile_n) / 1024


def _repack_us(problem: Problem, gpu: Gpu) -> float:
    repacked = repacked_operands(problem, Config(pipeline="specialized"), gpu)
    per_row = problem.k * (1 + mma_element_bytes(problem, gpu)) / (gpu.chip.memory_bytes * gpu.sms)
    return sum(EXTRA_PASS_US + rows * per_row for rows, needed in zip(problem.shape, repacked, strict=False) if needed)
