"""How close a search and `lookup` come to the best of all legal points. It needs a Hopper GPU.

python tests/benchmarks/sweep.py sweep FILE    times every legal point, and writes the fastest as a landscape
python tests/benchmarks/sweep.py compare FILE  searches in an empty home, and times the winners beside that file's
"""

import csv
import gzip
import multiprocessing
import os
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, wait
from itertools import cycle, pairwise
from pathlib import Path

import torch

import blocktune
from blocktune.configs.heuristic import untuned_config
from blocktune.kernels.gemm import launch
from blocktune.kernels.gemm.config import AXES, WeightLayout
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import DEFAULT_GPU as GPU
from blocktune.kernels.runtime.launch_cache import CachedLaunch
from blocktune.results.landscape import read_landscapes
from blocktune.spaces.space import Space
from blocktune.tuner.workers.case import BenchmarkCase
from blocktune.tuner.workers.pool import WorkerPool
from blocktune.tuner.workers.timing import time_interleaved

# Sizes of Qwen2.5, Gemma and Phi. Neither the prior, the cost model nor a shipped table has any of these weights.
SHAPES = [
    (1, 4608, 3584), (8, 3584, 18944), (24, 15360, 3840), (48, 9216, 3072), (96, 3840, 4096), (160, 3072, 8192),
    (320, 4608, 3584), (600, 3584, 3584), (900, 1792, 5120), (1500, 3840, 2048), (2500, 3072, 3072), (4000, 2304, 2048),
]  # fmt: skip
PROBLEMS = [Problem.create(*shape) for shape in SHAPES]
WORKERS, BATCH, SPIN_CYCLES_EACH = 12, 256, 60_000
# One launch is a rough timing, so all that come this near the best are timed in a graph, and the best of those again.
NEAR, MIN_NEAR, RETIMED, KEPT, FINALISTS = 1.12, 1500, 100, 1000, 8
ROUNDS = 15
_cases, _launches = {}, {}


def compiled(points):
    """Those that compile and fit. All shapes share their binaries."""
    users = {config: problem for problem, configs in points.items() for config in configs}
    with WorkerPool() as workers:
        builds = {config: workers.build(problem, config, GPU) for config, problem in users.items()}
        unfit = {config for config, build in builds.items() if not build.result().ok}
    return {problem: [config for config in configs if config not in unfit] for problem, configs in points.items()}


def tensors_of(operands):
    return [value for value in vars(operands).values() if isinstance(value, torch.Tensor)]


def prepare_all(points):
    """Prepares the launches of one worker's configs. One that wants A's scales by column gets them for free."""
    for problem, configs in points.items():
        case = BenchmarkCase(problem, GPU)
        by_row = [Operands(**inputs) for inputs in case.plain_sets]
        sets = {False: by_row, True: [operands.with_a_scale_by_column() for operands in by_row]}
        addresses = {key: [[t.data_ptr() for t in tensors_of(each)] for each in some] for key, some in sets.items()}
        _cases[problem] = case.buffers, addresses, sets  # The sets keep the memory at those addresses alive.
        for config in configs:
            operands = sets[config.a_preshuffle_quant][0]
            records = [call.prepare() for call in launch.calls(operands, config, GPU)]
            _launches[problem, config] = CachedLaunch.from_launches(records, tensors_of(operands))
    torch.cuda.synchronize()


def time_one_launch(problem, configs):
    times, copies, sets = [], cycle(range(_cases[problem][0].copies)), _cases[problem][1]
    events = [torch.cuda.Event(enable_timing=True) for _ in range(BATCH + 1)]
    for first in range(0, len(configs), BATCH):
        batch = configs[first : first + BATCH]
        runs = [(_launches[problem, c].run, sets[c.a_preshuffle_quant][next(copies)]) for c in batch]
        torch.cuda._sleep(SPIN_CYCLES_EACH * len(batch))  # The launches queue up behind this.
        events[0].record()
        for (run, addresses), event in zip(runs, events[1:], strict=False):
            run(addresses)
            event.record()
        torch.cuda.synchronize()
        times += [1000 * start.elapsed_time(end) for start, end in pairwise(events[: len(batch) + 1])]
    return times


def time_in_a_graph(problem, configs, rounds):
    buffers, addresses, _ = _cases[problem]
    timers = (buffers.timer(_launches[problem, c].run, addresses[c.a_preshuffle_quant]) for c in configs)
    return [time_interleaved({0: timer}, rounds, back_to_back=True)[0] for timer in timers]


def sweep(path):
    points = compiled({problem: Space.create().points(problem, GPU).legal for problem in PROBLEMS})
    binaries = {config: config.binary for config in {config for some in points.values() for config in some}}
    owners = dict(zip(set(binaries.values()), cycle(range(WORKERS))))
    print(f"{sum(map(len, points.values()))} points, {len(owners)} binaries", flush=True)
    workers = [ProcessPoolExecutor(1, multiprocessing.get_context("fork")) for _ in range(WORKERS)]

    def shares(configs):
        lists = [[] for _ in workers]
        for config in configs:
            lists[owners[binaries[config]]].append(config)
        return lists

    def timed(job, problem, configs, *others):
        """The fastest first. One worker has the GPU at a time."""
        times = {}
        for worker, some in zip(workers, shares(configs), strict=True):
            times |= zip(some, worker.submit(job, problem, some, *others).result(timeout=120), strict=True)
        return dict(sorted(times.items(), key=lambda item: item[1]))

    shared = {problem: shares(configs) for problem, configs in points.items()}
    jobs = [worker.submit(prepare_all, {p: shared[p][at] for p in points}) for at, worker in enumerate(workers)]
    for job in wait(jobs).done:
        job.result()
    write(path, "wt", [["m", "n", "k", *AXES, "us"]])
    for problem, configs in points.items():
        rough = timed(time_one_launch, problem, configs)
        limit = NEAR * min(rough.values())
        near = [config for rank, (config, us) in enumerate(rough.items()) if us <= limit or rank < MIN_NEAR]
        times = timed(time_in_a_graph, problem, near, 1)
        times |= timed(time_in_a_graph, problem, list(times)[:RETIMED], 5)
        best = sorted(times, key=times.get)[:KEPT]
        write(path, "at", ([*problem.shape, *config.as_dict().values(), times[config]] for config in best))
        ranks = [near.index(config) for config in best[:FINALISTS]]
        print(f"{problem}: {len(configs)} points, {len(near)} in a graph; best {times[best[0]]} µs, first {ranks}")


def write(path, mode, rows):
    with gzip.open(path, mode, newline="") as stream:
        csv.writer(stream, lineterminator="\n").writerows(rows)


def compare(path):
    os.environ["BLOCKTUNE_HOME"] = tempfile.mkdtemp()
    swept = {site.problem: sorted(times, key=times.get)[:FINALISTS] for site, times in read_landscapes([path]).items()}
    methods = {
        "the prior alone": {problem: untuned_config(problem, GPU, WeightLayout()) for problem in swept},
        "lookup": {problem: blocktune.lookup(*problem.shape).config for problem in swept},
    }
    trials = blocktune.search([problem.shape for problem in swept]).trials
    methods["search"] = {problem: blocktune.lookup(*problem.shape).config for problem in swept}
    candidates = {p: list(dict.fromkeys([*swept[p], *(each[p] for each in methods.values())])) for p in swept}
    behind = {name: [] for name in methods}
    with WorkerPool() as workers:
        wait([workers.build(problem, config, GPU) for problem in swept for config in candidates[problem]])
    for (problem, configs), count in zip(candidates.items(), trials, strict=True):
        # The second timing counts, so that the sweep's winner is not also chosen by its luck there.
        case = BenchmarkCase(problem, GPU)
        first, second = (dict(zip(configs, case.evaluate(configs, ROUNDS), strict=True)) for _ in range(2))
        best = second[min(swept[problem], key=lambda config: first[config].cost)].cost
        for name, chosen in methods.items():
            behind[name].append(second[chosen[problem]].cost / best)
        ratios = ", ".join(f"{name} {each[-1]:.3f}" for name, each in behind.items())
        print(f"{problem}: sweep {best} µs; {ratios} in {count} trials")
    for name, ratios in behind.items():
        print(f"{name}: mean {statistics.geometric_mean(ratios):.3f}, worst {max(ratios):.3f}")


if __name__ == "__main__":
    {"sweep": sweep, "compare": compare}[sys.argv[1]](Path(sys.argv[2]))
