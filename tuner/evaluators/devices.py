"""Finds the GPUs that a search runs on: this machine's current one, several of them, or a Ray cluster's."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from blocktune.configs.heuristic import untuned_space
from blocktune.configs.tables import gpu_named
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import GpuError, InputError
from blocktune.kernels.gpus import DEFAULT_GPU, Gpu, known_gpu
from blocktune.kernels.runtime.subprocesses import WorkerLost
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.evaluators.gpu import GpuEvaluator
from blocktune.tuner.evaluators.multi_gpu import Device
from blocktune.tuner.evaluators.predicted import PredictedEvaluator
from blocktune.tuner.samplers.candidates import point_set_of
from blocktune.tuner.workers.pool import WorkerPool

Devices = str | int | Sequence[int]


def evaluator_for(workers: WorkerPool, gpu_name: str | None, space: Space, kind: BaseProblem) -> Evaluator:
    """Returns an evaluator that measures on this machine's GPU, or predicts if another is named or there is none."""
    with ThreadPoolExecutor(1) as waiter:
        finding = waiter.submit(workers.find_gpu, gpu_name)
        # The answer takes seconds, which is time enough to list the points for the likeliest one.
        likely = known_gpu(str(gpu_name)) or DEFAULT_GPU
        untuned_space(space.op, space.op.weight_layout(kind, likely)).buildable(kind, likely)
        # A weight's layout may be pinned, and then only a part of the space is needed.
        if space.buildable(kind, likely).legal and not kind.shares_layout:
            point_set_of(space, kind, likely)
        local: Gpu | None = finding.result()
    return evaluator_of(workers, (local or DEFAULT_GPU) if gpu_name is None else gpu_named(gpu_name), local)


def evaluator_of(workers: WorkerPool, gpu: Gpu, local: Gpu | None) -> Evaluator:
    return GpuEvaluator(workers, local) if local and local.name == gpu.name else PredictedEvaluator(workers, gpu)


def local_devices(workers: WorkerPool, devices: Devices) -> list[Device]:
    """Returns an evaluator for each of these GPUs. All of them share the compile workers."""
    wanted = _numbers(devices)
    count = workers.on_gpu("count_gpus")
    if not count:
        raise GpuError("devices names GPUs, and this machine has no GPU; leave it out to predict.")
    if wanted and max(wanted) >= count:
        raise InputError(f"devices is {devices!r}, expected numbers from 0 to {count - 1}, those of the visible GPUs.")

    def start(device: int) -> Device:
        own = workers.with_own_gpu_worker()
        try:
            return Device(f"GPU {device}", GpuEvaluator(own, own.on_gpu("use_gpu", device), device=device))
        except (RuntimeError, WorkerLost) as error:
            raise GpuError(f"Device {device} cannot be used: {error}") from error

    with ThreadPoolExecutor(count) as starting:
        return list(starting.map(start, wanted or range(count)))


@contextmanager
def chosen_devices(
    workers: WorkerPool, space: Space, kind: BaseProblem, gpu: str | None, devices: Devices | None, ray: str | None
) -> Iterator[list[Device]]:
    """Yields the GPUs that the arguments ask for. Among several, `gpu` keeps those of one model."""
    if ray is None:
        if devices is None:
            yield [Device("the GPU", evaluator_for(workers, gpu, space, kind))]
        else:
            yield _of_model(local_devices(workers, devices), gpu)
        return
    if devices is not None:
        raise InputError("ray takes all free GPUs of its cluster, expected no devices beside it.")
    try:
        from blocktune.tuner.evaluators.ray_cluster import cluster_devices
    except ModuleNotFoundError as error:
        raise InputError(f"A Ray cluster needs the ray extra: pip install 'blocktune[ray]' ({error}).") from error
    with cluster_devices(ray, workers.jobs, space.op) as found:
        yield _of_model(found, gpu)


def _numbers(devices: Devices) -> list[int]:
    """Parses a list of device numbers, which is empty for "all"."""
    text = ",".join(map(str, devices)) if isinstance(devices, list | tuple | range) else str(devices)
    if text.strip().lower() == "all":
        return []
    parts = [re.fullmatch(r"(?:cuda:)?([0-9]{1,4})", part) for part in re.split(r"[,\s]+", text.strip(", ").lower())]
    if not all(parts):
        raise InputError(f"devices is {devices!r}, expected all, or GPU numbers such as 0,1.")
    return list(dict.fromkeys(int(part[1]) for part in parts if part))


def _of_model(found: list[Device], gpu_name: str | None) -> list[Device]:
    if gpu_name is None:
        return found
    known = known_gpu(str(gpu_name))
    name = (known.name if known else str(gpu_name).strip()).casefold()
    if chosen := [device for device in found if device.evaluator.gpu.name.casefold() == name]:
        return chosen
    names = sorted({device.evaluator.gpu.name for device in found})
    raise InputError(f"gpu is {gpu_name!r}, expected one of {', '.join(names)}.")
