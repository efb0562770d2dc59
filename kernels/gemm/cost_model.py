"""Predicts a config's time from the bytes it moves, the flops it does and the waves its tiles make over the SMs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from blocktune.kernels.cost_model import CostModel
from blocktune.kernels.gemm.config import PIPELINES, Config
from blocktune.kernels.gemm.plan import Mma, expands_in_loop, mma_element_bytes, mma_of, repacked_operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized.plan import WIDEST_MMA
from blocktune.kernels.gpus import MIB, Gpu


class Costs(NamedTuple):
    """In microseconds, unless a factor. Fitted to timings on an H100; other GPUs differ by their rates alone."""

    launch: float
    mma_factor: float  # on the tensor cores' peak time
    operand_read: float  # of a KiB from shared memory by the MMA
    load: float  # of a KiB into an SM
    l2_load: float  # of a MiB from L2, by all SMs together
    latency: float  # of a load, which the stages hide
    step: float  # of each step along k: barriers and waits
    promote: float  # of 1024 sums by one warpgroup
    column_scales: float  # more for 1024 sums whose scales differ along both sides
    tile: float  # of starting and ending a tile
    store: float  # of 1024 results
    barrier: float  # of the blocks that share a tile
    partial: float  # of parking or fetching 1024 sums
    stream_factor: float = 1  # on a step, when neighbouring blocks are at different places along k
    overlap_factor: float = 1  # on what a warpgroup waits for in a step, when its next MMA is running already
    fragments: float = 0  # of expanding 1024 FP4 weights in the loop, from fragments
    plain: float = 0  # from plain rows
    late_trigger: float = 0  # of the next launch
    scatter_factor: float = 1  # on loads, when an early trigger has put the blocks on the SMs in no order


COSTS = {
    "pointer": Costs(
        launch=5.14, mma_factor=1.18, operand_read=0.00348, load=0.0152, l2_load=0.0293, latency=0.814, step=0.5,
        promote=0.00088, column_scales=0.0019, tile=0.115, store=0.164, barrier=1.51, partial=0.0554,
    ),
    "tma": Costs(
        launch=4.54, mma_factor=0.8, operand_read=0.00092, load=0.0145, l2_load=0.03, latency=0.78, step=0.426,
        promote=0.00046, column_scales=0.0019, tile=0.306, store=0.104, barrier=1.69, partial=0.0517,
    ),
    "specialized": Costs(
        launch=1.99, mma_factor=1.05, operand_read=0.00554, load=0.00766, l2_load=0.0716, latency=0.576, step=0.0159,
        promote=0.00492, column_scales=0.0218, tile=0.04, store=0.0437, barrier=0.767, partial=0.0659,
        stream_factor=1.1, overlap_factor=0.412, fragments=0.0245, plain=0.0344, late_trigger=0.283,
        scatter_factor=1.07,
    ),
}  # fmt: skip
# Of 1024 elements that the portable kernel converts, or turns from columns to rows, on their way to the MMA.
DECODE_US = {Mma.FP8: 0.0, Mma.SCALED: 0.0, Mma.WIDENED: 0.015, Mma.EXPANDED: 0.04}
TRANSPOSE_US = 0.02
EXTRA_PASS_US = 2.0
REGISTERS_PER_SM = 65536


def floor_us(problem: Problem, gpu: Gpu) -> float:
    """What the tensor cores or the memory need, whichever is more."""
    return max(problem.flops / _mma_rate(problem, gpu), problem.bytes_moved / gpu.rates.memory_bytes) / gpu.sms


class AnalyticModel(CostModel):
    """Adds up a launch, the steps of the busiest SM, its tiles' epilogues and any reduction."""

    has_predictions = True

    def __init__(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> None:
        self._gpu = gpu
        super().__init__(configs, kind, gpu)
        self.axes = axes = self.columns
        table = np.array([COSTS[pipeline] for pipeline in PIPELINES])
        self._costs = Costs(*table[[PIPELINES.index(config.pipeline) for config in configs]].T)
        self._specialized = axes["pipeline"] == "specialized"
        tile_m, tile_n, tile_k = axes["tile_m"], axes["tile_n"], axes["tile_k"]
        self._sums = tile_m * tile_n / 1024

        mma_bytes = mma_element_bytes(kind, gpu)
        stored = (tile_m * kind.a.element.bits + tile_n * kind.b.element.bits) / 8
        swapped = Config(pipeline="specialized", swap=True)
        self._in_loop = in_loop = self._specialized & axes["swap"] & expands_in_loop(kind, swapped)
        staged = tile_m * mma_bytes + tile_n * np.where(in_loop, kind.b.element.bits / 8, mma_bytes)
        self._stage_kib = np.where(self._specialized, staged, stored) * tile_k / 1024
        warps = axes["warp_m"] * axes["warp_n"]
        threads = warps * gpu.chip.warp_size
        registers = np.minimum(255, 64 + 2048 * self._sums / threads) * threads
        fitting = np.minimum(
            gpu.chip.shared_bytes / (1024 * self._stage_kib * axes["stages"]), REGISTERS_PER_SM / registers
        )
        self._resident = np.where(self._specialized, axes["blocks_per_sm"], np.maximum(1, np.floor(fitting)))

        # A step's work on each unit of an SM. Warpgroups overlap one another, but each waits for its own MMA.
        self._in_turns = axes["scheduler"] == "pingpong"
        costs, team = self._costs, np.where(self._in_turns, 1, np.maximum(1, warps / 4))
        rows, columns = np.where(axes["swap"], tile_n, tile_m), np.where(axes["swap"], tile_m, tile_n)
        pieces = np.ceil(columns / np.where(axes["warp_tile_n"], axes["warp_tile_n"], WIDEST_MMA))
        read_kib = rows / 64 * (64 * pieces * ~in_loop + columns) * tile_k * mma_bytes / 1024
        peak = 2048 * self._sums * tile_k / _mma_rate(kind, gpu)
        self._mma = _slowest(costs.mma_factor * peak, costs.operand_read * read_kib)
        self._convert = np.where(self._specialized, 0, _conversion_us(kind, gpu, tile_m, tile_n) * tile_k)
        self._expand = in_loop * np.where(axes["fragments"], costs.fragments, costs.plain) * tile_n * tile_k / 1024
        dots = np.maximum(1, tile_k / (kind.group_k if kind.b.free_groups else 256))
        both_sides = np.where(axes["swap"], kind.a.scale is not None, kind.b.scale is not None and kind.group_n < 64)
        promote = (costs.promote + costs.column_scales * both_sides) * self._sums * kind.b.free_groups
        waited = dots * (costs.step + promote / team) + (self._mma + self._expand) / team + self._convert
        self._chain = waited * np.where((axes["unroll"] > 1) | in_loop, costs.overlap_factor, 1)
        self._promote = self._specialized * promote
        self._latency = costs.latency / np.maximum(1, axes["stages"] - 1 - self._specialized / 2)

    def microseconds(self, problem: Problem) -> np.ndarray:
        axes, costs, gpu = self.axes, self._costs, self._gpu
        tiles = np.maximum(1, problem.batch * np.ceil(problem.m / axes["tile_m"]) * np.ceil(problem.n / axes["tile_n"]))
        tile_steps = np.maximum(1, np.ceil(problem.k / axes["tile_k"]))
        items, steps, parts = self._busiest_sm(tiles, tile_steps)
        together = np.minimum(items, self._resident)

        load = costs.load * self._stage_kib * np.where(axes["early_trigger"], costs.scatter_factor, 1)
        busy = _slowest(self._mma + self._convert, self._expand, self._promote, load)
        step = _slowest(busy, self._chain / together, self._latency / together)
        step *= np.where(axes["stream_k"], costs.stream_factor, 1)
        ending = costs.tile + costs.store * self._sums
        transfer, levels = costs.partial * self._sums, np.ceil(np.log2(parts))
        # Under stream-K a block has parts of two tiles, and the tree parks both.
        tree = levels * (costs.barrier + 2 * transfer) * (1 + (axes["stream_k"] > 0))
        linear = (levels > 0) * (costs.barrier + (1 + parts) * transfer)
        reduction = np.where(axes["reduction_strategy"] == "tree", tree, linear)
        # Blocks that share an SM, and warpgroups that take turns, hide one another's endings.
        endings = (items - 1) / np.where(self._in_turns, 2, together) * (ending + reduction * (axes["split_k"] > 1))
        l2 = costs.l2_load * tiles * tile_steps * self._stage_kib * 1024 / MIB * 132 / gpu.sms
        memory = problem.bytes_moved / (gpu.rates.memory_bytes * gpu.sms)
        repack = np.where(axes["swap"], _repack_us(problem, gpu, swap=True), _repack_us(problem, gpu, swap=False))
        # The loop copies one-byte scales a word at a time, so rows of other lengths are padded first.
        padded = self._in_loop & ~axes["fragments"] & (problem.k % (4 * problem.group_k) != 0)
        passes = EXTRA_PASS_US * (axes["a_preshuffle_quant"] | padded) + self._specialized * repack
        launch = costs.launch + costs.late_trigger * ~axes["early_trigger"]
        return launch + passes + ending + reduction + _slowest(steps * step + endings, l2, memory)

    def _busiest_sm(self, tiles: np.ndarray, tile_steps: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Its work items, its steps, and the parts of a tile that it shares."""
        split_k, stream_k, blocks = self.axes["split_k"], self.axes["stream_k"], self.axes["blocks_per_sm"]
        items = np.ceil(tiles * split_k / self._gpu.sms)
        waves = tiles / (self._gpu.sms * blocks)
        full = np.floor(waves)
        whole = np.maximum(0, full - stream_k + 1)
        share = np.ceil((waves - whole) * tile_steps).clip(1)
        streams = (stream_k > 0) & (waves > full)
        return (
            np.where(streams, blocks * (whole + 1 + np.ceil(share / tile_steps)), items),
            np.where(streams, blocks * (whole * tile_steps + share), items * np.ceil(tile_steps / split_k)),
            np.where(streams, np.ceil(tile_steps / share) + 1, split_k),
        )


def _slowest(*times: np.ndarray | float) -> np.ndarray:
    """A soft maximum, since units that are nearly as busy as the slowest also get in its way."""
    return np.sqrt(np.sqrt(sum(np.square(np.square(time)) for time in times)))


def _mma_rate(problem: Problem, gpu: Gpu) -> float:
    return gpu.rates.mma_flops * 2 / mma_element_bytes(problem, gpu)


def _conversion_us(kind: Problem, gpu: Gpu, tile_m: np.ndarray, tile_n: np.ndarray) -> np.ndarray:
    """For each unit of k."""
    decode = DECODE_US[mma_of(kind, gpu)]
    a = decode * (kind.a.element.bits < 16) + TRANSPOSE_US * (kind.layout[0] == "c")
    b = decode + TRANSPOSE_US * (kind.layout[1] == "c")
    return (a * tile_m + b * tile_n) / 1024


def _repack_us(problem: Problem, gpu: Gpu, swap: bool) -> float:
    repacked = repacked_operands(problem, Config(pipeline="specialized", swap=swap), gpu)
    per_row = problem.k * (1 + mma_element_bytes(problem, gpu)) / (gpu.rates.memory_bytes * gpu.sms)
    return sum(EXTRA_PASS_US + rows * per_row for rows, needed in zip(problem.shape, repacked, strict=False) if needed)
