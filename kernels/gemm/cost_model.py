"""Predicts a GEMM config's time from its bytes, flops and waves of tiles, and describes the prediction's errors."""

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import ClassVar, NamedTuple

import numpy as np

from blocktune.kernels.cost_model import LEVELS, Columns, CostModel, Group
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import PIPELINES, Config
from blocktune.kernels.gemm.plan import (
    Mma,
    expands_in_loop,
    mma_element_bytes,
    mma_of,
    repacked_operands,
    widens_in_loop,
)
from blocktune.kernels.gemm.portable.constraints import may_spill
from blocktune.kernels.gemm.problem import MIN_TILE, Problem
from blocktune.kernels.gemm.specialized.plan import MAX_MMA_WIDTH, rotates, subtiles
from blocktune.kernels.gpus import MIB, Gpu


class Costs(NamedTuple):
    """A pipeline's costs in microseconds, or factors. They are fitted on an H100; other GPUs differ by their rates."""

    launch: float
    mma_factor: float  # on the tensor cores' peak time
    operand_read: float  # of a KiB from shared memory by the MMA
    load: float  # of a KiB into an SM
    l2_load: float  # of a MiB from L2, by all SMs together
    latency: float  # of a load, which the stages hide
    step: float  # of the barriers and waits around each MMA
    promote: float  # of 1024 sums by one warpgroup
    column_scales: float  # more for 1024 sums whose scales differ along both sides
    tile: float  # of starting and finishing a tile
    store: float  # of 1024 results
    barrier: float  # of the blocks that share a tile
    partial: float  # of writing or reading 1024 sums in the workspace
    stream_factor: float = 1  # on a step, when neighbouring blocks are at different places along k
    overlap_factor: float = 1  # on what a warpgroup waits for in a step, when its next MMA is running already
    fragments: float = 0  # of expanding 1024 FP4 weights in the loop, from fragments
    plain: float = 0  # from plain rows
    late_trigger: float = 0  # of the next launch
    scatter_factor: float = 1  # on loads, when an early trigger has scattered the blocks that share them
    tail: float = 0  # the share of one work item's time during which the last blocks leave the memory idle
    pass_factor: float = 1  # on the launches before and after the GEMM
    activation_factor: float = 1
    rotated_factor: float = 1  # on a step of the rotated loop
    widened_factor: float = 1  # on a step of a loop that widens A
    prefetch: float = 0  # what it saves of a launch whose tiles do not share both operands
    prefetch_step: float = 0  # what each of its steps costs where they do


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
        launch=1.7, mma_factor=0.994, operand_read=0.00606, load=0.00272, l2_load=0.0794, latency=0.544, step=0.00187,
        promote=0.00805, column_scales=0.0186, tile=0.16, store=0.0328, barrier=0.772, partial=0.0609,
        stream_factor=1.04, overlap_factor=0.607, fragments=0.0247, plain=0.032, late_trigger=0.371,
        scatter_factor=2.65, pass_factor=0.616, rotated_factor=0.987, widened_factor=1.32, prefetch=0.424,
        prefetch_step=0.0346,
    ),
}  # fmt: skip
# Of 1024 elements that the portable kernel converts, or turns from columns to rows, on their way to the MMA.
DECODE_US = {Mma.FP8: 0.0, Mma.SCALED: 0.0, Mma.WIDENED: 0.015, Mma.EXPANDED: 0.04}
TRANSPOSE_US = 0.02
EXTRA_PASS_US = 2.0
ACTIVATION_US = 0.02  # of 1024 sums; an estimate from the instructions, not a fit
REGISTERS_PER_SM = 65536

# Configs that agree in a group of axes share an error term. Each error is a standard deviation of log time.
TILE = ("pipeline", "tile_m", "tile_n", "swap", "warps", "scheduler")
SHARING = ("split_k", "stream_k")
TILING = (*TILE, *SHARING)
_LOOP_AXES = (*TILE, "unroll", "tile_k", "warp_tile_n", "blocks_per_sm", "expand_in_loop", "epilogue")
_MAJOR_ERRORS = {("pipeline",): 0.2, TILE: 0.06, ("pipeline", *SHARING): 0.04, TILING: 0.03}
_TILE_SIDE_ERRORS: dict[Group, float] = {("pipeline", "swap", "tile_m"): 0.03, ("pipeline", "swap", "tile_n"): 0.03}
_AXIS_ERRORS = {"group_m": 0.015, "a_preshuffle_quant": 0.015, "b_preshuffle_quant": 0.015}
_AXIS_LENGTHS = {
    **dict.fromkeys(("pipeline", "tile_m", "tile_n"), 3.0),
    **dict.fromkeys(("tile_k", "swap", "stages"), 1.0),
    **dict.fromkeys(("group_m", "a_preshuffle_quant"), 0.05),
}
# Where memory is the limit, the portable kernel is predicted to be level with the other. It has never been measured so.
PORTABLE_PENALTY = 1.15


def floor_us(problem: Problem, gpu: Gpu) -> float:
    """Returns the roofline time: max(flops / MMA rate, bytes / memory bandwidth)."""
    return max(problem.flops / _mma_rate(problem, gpu), problem.bytes_moved / gpu.rates.memory_bytes) / gpu.sms


class AnalyticModel(CostModel):
    """Adds up a launch, the steps of the busiest SM, its tiles' epilogues and any reduction."""

    has_predictions = True
    costs: ClassVar[dict[str, Costs]] = COSTS

    def __init__(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> None:
        self._gpu = gpu
        super().__init__(configs, kind, gpu)
        self.axes = axes = self.columns
        table = np.array([self.costs[pipeline] for pipeline in PIPELINES])
        self._costs = Costs(*table[[PIPELINES.index(config.pipeline) for config in configs]].T)
        self._specialized = axes["pipeline"] == "specialized"
        tile_m, tile_n, tile_k = axes["tile_m"], axes["tile_n"], axes["tile_k"]
        self._sums = tile_m * tile_n / 1024

        mma_bytes = mma_element_bytes(kind, gpu)
        stored = (tile_m * kind.a.element.bits + tile_n * kind.b.element.bits) / 8
        in_loop, rotated, widens, own_subtiles = _main_loops(configs, kind)
        self._in_loop, self._rotated, self._widens = in_loop, rotated, widens
        staged = tile_m * np.where(widens, 1, mma_bytes)
        staged = staged + tile_n * np.where(in_loop, kind.b.element.bits / 8, mma_bytes)
        self._stage_kib = np.where(self._specialized, staged, stored) * tile_k / 1024
        warps = axes["warp_m"] * axes["warp_n"]
        threads = warps * gpu.chip.warp_size
        registers = np.minimum(255, 64 + 2048 * self._sums / threads) * threads
        shared_bytes = 1024 * self._stage_kib * axes["stages"]
        fitting = np.minimum(gpu.chip.shared_bytes / shared_bytes, REGISTERS_PER_SM / registers)
        self._resident = np.where(self._specialized, axes["blocks_per_sm"], np.maximum(1, np.floor(fitting)))

        # A step's work on each unit of an SM. Warpgroups overlap one another, but each waits for its own MMA.
        self._pingpong = axes["scheduler"] == "pingpong"
        costs, consumers = self._costs, np.where(self._pingpong, 1, np.maximum(1, warps / 4))
        rows, columns = np.where(axes["swap"], tile_n, tile_m), np.where(axes["swap"], tile_m, tile_n)
        mmas = np.where(self._specialized, own_subtiles, rows / 64 * np.ceil(columns / MAX_MMA_WIDTH) / consumers)
        read_kib = (64 * mmas * consumers * ~(in_loop | widens) + rows / 64 * columns) * tile_k * mma_bytes / 1024
        peak = 2048 * self._sums * tile_k / _mma_rate(kind, gpu)
        self._mma = _slowest(costs.mma_factor * peak, costs.operand_read * read_kib)
        self._convert = np.where(self._specialized, 0, _conversion_us(kind, gpu, tile_m, tile_n) * tile_k)
        self._expand = in_loop * np.where(axes["fragments"], costs.fragments, costs.plain) * tile_n * tile_k / 1024
        dots = np.maximum(1, tile_k / (kind.group_k if kind.b.free_groups else 256))
        both_sides = np.where(axes["swap"], kind.a.scale is not None, kind.b.scale is not None and kind.group_n < 64)
        promote = (costs.promote + costs.column_scales * both_sides) * self._sums * kind.b.free_groups
        waits = dots * np.where(self._specialized & ~in_loop, mmas, 1)
        waited = waits * costs.step + (dots * promote + self._mma + self._expand) / consumers + self._convert
        self._chain = waited * np.where((axes["unroll"] > 1) & ~rotated | in_loop, costs.overlap_factor, 1)
        self._promote = self._specialized * promote * dots
        self._latency = costs.latency / np.maximum(1, axes["stages"] - 1 - self._specialized / 2)

    def row_tiles(self, problem: Problem) -> np.ndarray:
        return np.ceil(problem.m / self.axes["tile_m"])

    def microseconds(self, problem: Problem) -> np.ndarray:
        axes, costs, gpu = self.axes, self._costs, self._gpu
        tiles = np.maximum(1, problem.batch * self.row_tiles(problem) * np.ceil(problem.n / axes["tile_n"]))
        tile_steps = np.maximum(1, np.ceil(problem.k / axes["tile_k"]))
        items, steps, splits = self._busiest_sm(tiles, tile_steps)
        together = np.minimum(items, self._resident)

        prefetches, shares = axes["prefetch"] > 0, (problem.m > axes["tile_m"]) & (problem.n > axes["tile_n"])
        is_scattered = shares & axes["early_trigger"] & ~prefetches
        load = costs.load * self._stage_kib * np.where(is_scattered, costs.scatter_factor, 1)
        busy = _slowest(self._mma + self._convert, self._expand, self._promote, load)
        step = _slowest(busy, self._chain / together, self._latency / together)
        step *= np.where(axes["stream_k"], costs.stream_factor, 1) * np.where(self._rotated, costs.rotated_factor, 1)
        step *= np.where(self._widens, costs.widened_factor, 1)
        activation = ACTIVATION_US * costs.activation_factor * (problem.activation != "none")
        epilogue = costs.tile + (costs.store + activation) * self._sums
        transfer, levels = costs.partial * self._sums, np.ceil(np.log2(splits))
        # Under stream-K a block has splits of two tiles, and the tree writes both to the workspace.
        tree = levels * (costs.barrier + 2 * transfer) * (1 + (axes["stream_k"] > 0))
        linear = (levels > 0) * (costs.barrier + (1 + splits) * transfer)
        reduction = np.where(axes["reduction_strategy"] == "tree", tree, linear)
        # Blocks that share an SM, and pingpong warpgroups, hide one another's epilogues.
        epilogues = (items - 1) / np.where(self._pingpong, 2, together) * (epilogue + reduction * (axes["split_k"] > 1))
        l2 = costs.l2_load * tiles * tile_steps * self._stage_kib * 1024 / MIB * 132 / gpu.sms
        memory = problem.bytes_moved / (gpu.rates.memory_bytes * gpu.sms) + costs.tail * steps * step / items
        a_pass, b_pass = _repack_us(problem, gpu)
        repack = a_pass * ~self._widens + b_pass * ~self._in_loop
        # The loop copies one-byte scales a word at a time, so rows of other lengths are padded first.
        padded = self._in_loop & ~axes["fragments"] & (problem.k % (4 * problem.group_k) != 0)
        passes = EXTRA_PASS_US * (axes["a_preshuffle_quant"] | padded) + self._specialized * repack
        passes = costs.pass_factor * (passes + self._quantizers_us(problem))
        launch = costs.launch + costs.late_trigger * ~axes["early_trigger"]
        saved = costs.prefetch * (-0.5 if _expands_much(problem) else 1)
        launch += np.where(shares, costs.prefetch_step * axes["prefetch"], prefetches * -saved)
        return launch + passes + epilogue + reduction + _slowest(steps * step + epilogues, l2, memory)

    def _quantizers_us(self, problem: Problem) -> np.ndarray | float:
        """Returns the time of the launches that quantize A and the output."""
        axes, rate = self.axes, self._gpu.rates.memory_bytes * self._gpu.sms / max(problem.batch, 1)
        total: np.ndarray | float = 0.0
        if problem.float_input:  # Where the specialized kernel would expand A in a pass, that pass rounds it instead.
            separate = ~self._specialized | (mma_of(problem, self._gpu) is not Mma.EXPANDED)
            total = separate * (EXTRA_PASS_US + 3 * problem.m * problem.k / rate)
        if problem.out_dtype == "fp8":  # as in `plan.quantizes_output`
            unfused = self._specialized & (axes["swap"] | bool(problem.fnuz or problem.out_n % 128))
            unfused |= axes["tile_n"] % (128 * (1 + problem.is_gated)) != 0
            total = total + unfused * (EXTRA_PASS_US + 8 * problem.m * problem.out_n / rate)
        return total

    def _busiest_sm(self, tiles: np.ndarray, tile_steps: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Returns the busiest SM's work items, its steps along k, and the splits of a tile that it shares."""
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


def _main_loops(configs: Sequence[Config], kind: Problem) -> tuple[np.ndarray, ...]:
    """Returns whether each config's loop expands B, is rotated and widens A, and a warpgroup's number of subtiles."""

    def traits(config: Config) -> tuple[int, ...]:
        loop = expands_in_loop(kind, config), rotates(kind, config), widens_in_loop(kind, config)
        return *loop, len(subtiles(kind, config))

    keys = list(map(attrgetter(*_LOOP_AXES), configs))
    distinct = dict(zip(keys, configs, strict=True)).items()
    found = {key: traits(config) for key, config in distinct if config.pipeline == "specialized"}
    *flags, counts = np.array([found.get(key, (0,) * 4) for key in keys], int).reshape(-1, 4).T
    return *(flag.astype(bool) for flag in flags), counts


def _expands_much(problem: Problem) -> bool:
    """Tells whether the expansion of a large FP4 weight is the limit, and not the memory that a prefetch keeps busy."""
    return problem.b.element.bits == 4 and problem.bytes_moved > 16 * MIB


def _slowest(*times: np.ndarray | float) -> np.ndarray:
    """Returns (Σ t⁴)^¼, a soft maximum, since units that are nearly as busy as the slowest also delay it."""
    return np.sqrt(np.sqrt(sum(np.square(np.square(time)) for time in times)))


def _mma_rate(problem: Problem, gpu: Gpu) -> float:
    return gpu.rates.mma_flops * 2 / mma_element_bytes(problem, gpu)


def _conversion_us(kind: Problem, gpu: Gpu, tile_m: np.ndarray, tile_n: np.ndarray) -> np.ndarray:
    """For each unit of k."""
    decode = DECODE_US[mma_of(kind, gpu)]
    a = decode * (kind.a.element.bits < 16) + TRANSPOSE_US * (kind.layout[0] == "c")
    b = decode + TRANSPOSE_US * (kind.layout[1] == "c")
    return (a * tile_m + b * tile_n) / 1024


def _repack_us(problem: Problem, gpu: Gpu) -> list[float]:
    """Returns the times of the passes over A and over B, where the main loop converts neither."""
    repacked = repacked_operands(problem, Config(pipeline="specialized"), gpu)
    per_row = problem.k * (1 + mma_element_bytes(problem, gpu)) / (gpu.rates.memory_bytes * gpu.sms)
    return [needed * (EXTRA_PASS_US + rows * per_row) for rows, needed in zip(problem.shape, repacked, strict=False)]


class GemmCostModel(AnalyticModel):
    """Adds the structure of the model's errors, which the learned prior and the guided sampler rely on."""

    axis_error, local_error = 0.025, 0.04
    prior_tables: ClassVar[dict[Group, tuple[float, float]]] = {
        ("pipeline",): (0.3, 0.02),
        ("pipeline", "swap", "tile_m"): (0.03, 0.008),
        ("pipeline", "swap", "tile_n"): (0.03, 0.008),
        ("pipeline", *SHARING, "reduction_strategy"): (0.03, 0.008),
        TILE: (0.05, 0.008),
        (*TILE, "tile_k", "stages", "blocks_per_sm"): (0.025, 0.0),
    }
    # Each of these costs every lookup more than the others do.
    level_tables: ClassVar[dict[Group, dict[str, float]]] = {
        ("pipeline",): dict.fromkeys(("waves", "steps", "fill", "padding"), 0.02),
        ("pipeline", "stages"): {"steps": 0.01},
        ("pipeline", "blocks_per_sm", "scheduler"): {"waves": 0.015},
        ("pipeline", *SHARING, "reduction_strategy"): {"waves": 0.01},
        TILE: {"waves": 0.01, "steps": 0.01},
    }

    def __init__(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> None:
        super().__init__(configs, kind, gpu)
        self._configs = configs
        # The kernels are different code in each scope, so what is learned in one says nothing in another.
        self.scope = f"{gpu.arch} {mma_of(kind, gpu)} {kind.a.element.bits}x{kind.b.element.bits}"

    def untuned_penalties(self) -> np.ndarray:
        portable = [np.inf if may_spill(config, self._gpu) else PORTABLE_PENALTY for config in self._configs]
        return np.where(self._specialized, 1, portable)

    def error_terms(self, varying: Sequence[str]) -> tuple[dict[Group, float], dict[Group, float]]:
        others = {("pipeline", a): _AXIS_ERRORS.get(a, self.axis_error) for a in varying if a not in TILING}
        return _MAJOR_ERRORS, _TILE_SIDE_ERRORS | others

    def axis_length(self, axis: str) -> float:
        return _AXIS_LENGTHS.get(axis, 0.4)

    def situations(self, problem: Problem) -> list[str]:
        """Returns the problem's classes. Those of each size overlap, so that close sizes share most of them."""
        m, n, k = (math.log2(max(size, MIN_TILE)) for size in problem.shape)
        sizes = {"m": m, "k": k, "outputs": m + n + math.log2(max(problem.batch, 1) / self._gpu.sms)}
        classes = [f"{name}{shift}={int(size + shift) // 2}" for name, size in sizes.items() for shift in (0, 1)]
        settings = problem.dtype, problem.quant, problem.group_n, problem.group_k, problem.layout
        return ["any", "kind=" + ",".join(map(str, settings)), *classes]

    def levels(self, problem: Problem) -> Columns:
        axes = ("tile_m", "tile_n", "tile_k", "split_k")
        tile_m, tile_n, tile_k, split_k = (self.columns[axis].astype(np.float32) for axis in axes)
        m, n, k = (np.float32(max(size, 1)) for size in problem.shape)
        tiles = np.maximum(self.row_tiles(problem), 1).astype(np.float32) * np.ceil(n / tile_n)
        waves = tiles * split_k * np.float32(max(problem.batch, 1) / self._gpu.sms)
        levels = {
            "waves": np.ceil(1.5 * np.log2(waves)) + 5,
            "steps": 1.5 * np.log2(np.ceil(k / (tile_k * split_k))),
            "fill": 6 * waves / np.ceil(waves),
            "padding": np.ceil(3 * np.log2(tiles * tile_m * tile_n / (m * n)) - 0.1),
        }
        return {name: level.clip(0, LEVELS - 1).astype(np.intp) for name, level in levels.items()}

    def carries_over(self, config: Config, first: Problem, second: Problem) -> bool:
        return len({(ceil_div(m, config.tile_m), n, k) for m, n, k in (first.shape, second.shape)}) == 1
