"""Finds the cards that a search runs on: this machine's current one, several of them, or a Ray cluster's."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from blocktune.configs.user_tables import gpu_named
from blocktune.kernels.config import WeightLayout
from blocktune.kernels.errors import GpuError, InputError
from blocktune.kernels.gpus import DEFAULT_GPU, Gpu, known_gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.processes import WorkerLost
from blocktune.spaces.knobs import TARGET
from blocktune.spaces.points import buildable_points
from blocktune.spaces.space import Space, untuned_space
from blocktune.tuner.catalog import space_catalog
from blocktune.tuner.crew import Card
from blocktune.tuner.judge import Judge
from blocktune.tuner.measuring import MeasuringJudge
from blocktune.tuner.predicting import PredictingJudge
from blocktune.tuner.workshop import Workshop, jobs_for

Devices = str | int | Sequence[int]


def judge_for(workshop: Workshop, gpu_name: str | None, space: Space, kind: Problem) -> Judge:
    """Measures on this machine's card, unless another is named or there is none."""
    with ThreadPoolExecutor(1) as waiter:
        finding = waiter.submit(workshop.find_gpu, gpu_name)
        # The answer takes seconds, which is time enough to list the points for the likeliest one.
        likely = known_gpu(str(gpu_name)) or DEFAULT_GPU
        for listed in (space, untuned_space().with_weight_layout(WeightLayout())):
            buildable_points(listed, kind, likely)
        # A prepared weight's layout may be settled, and then only a part of the space is needed.
        if not kind.prepared and buildable_points(space, kind, likely).legal:
            space_catalog(space, kind, likely)
        local: Gpu | None = finding.result()
    return judge_of(workshop, (local or DEFAULT_GPU) if gpu_name is None else gpu_named(gpu_name), local)


def judge_of(workshop: Workshop, gpu: Gpu, local: Gpu | None) -> Judge:
    return MeasuringJudge(workshop, local) if local and local.name == gpu.name else PredictingJudge(workshop, gpu)


def local_cards(workshop: Workshop, devices: Devices) -> list[Card]:
    """They share the workshop's compile pool."""
    wanted = _numbers(devices)
    count = workshop.on_gpu("count_gpus")
    if not count:
        raise GpuError("devices names cards, and this machine has no GPU; leave it out to predict.")
    if wanted and max(wanted) >= count:
        raise InputError(f"devices is {devices!r}, expected numbers from 0 to {count - 1}, those of the visible cards.")

    def card(device: int) -> Card:
        own = workshop.with_own_gpu_worker()
        try:
            return Card(f"card {device}", MeasuringJudge(own, own.on_gpu("use_gpu", device), device=device))
        except (RuntimeError, WorkerLost) as error:
            raise GpuError(f"Card {device} cannot be used: {error}") from error

    with ThreadPoolExecutor(count) as starting:
        return list(starting.map(card, wanted or range(count)))


@contextmanager
def chosen_cards(
    workshop: Workshop, space: Space, kind: Problem, gpu: str | None, devices: Devices | None, ray: str | None
) -> Iterator[list[Card]]:
    """Among several cards, `gpu` keeps those of one model."""
    if ray is None:
        if devices is None:
            yield [Card("the card", judge_for(workshop, gpu, space, kind))]
        else:
            yield _of_model(local_cards(workshop, devices), gpu)
        return
    if devices is not None:
        raise InputError("ray takes all free cards of its cluster, expected no devices beside it.")
    if workshop.jobs == jobs_for(TARGET):
        raise InputError(f"The target {TARGET} is tuned on this machine's cards, expected no ray beside it.")
    try:
        from blocktune.tuner.cluster import cluster_cards
    except ModuleNotFoundError as error:
        raise InputError(f"A Ray cluster needs the ray extra: pip install 'blocktune[ray]' ({error}).") from error
    with cluster_cards(ray, workshop.jobs) as cards:
        yield _of_model(cards, gpu)


def _numbers(devices: Devices) -> list[int]:
    """Empty for "all"."""
    text = ",".join(map(str, devices)) if isinstance(devices, list | tuple | range) else str(devices)
    if text.strip().lower() == "all":
        return []
    parts = [re.fullmatch(r"(?:cuda:)?([0-9]{1,4})", part) for part in re.split(r"[,\s]+", text.strip(", ").lower())]
    if not all(parts):
        raise InputError(f"devices is {devices!r}, expected all, or cards' numbers such as 0,1.")
    return list(dict.fromkeys(int(part[1]) for part in parts if part))


def _of_model(cards: list[Card], gpu_name: str | None) -> list[Card]:
    if gpu_name is None:
        return cards
    known = known_gpu(str(gpu_name))
    name = (known.name if known else str(gpu_name).strip()).casefold()
    if chosen := [card for card in cards if card.judge.gpu.name.casefold() == name]:
        return chosen
    raise InputError(f"gpu is {gpu_name!r}, expected one of {', '.join(sorted({c.judge.gpu.name for c in cards}))}.")
