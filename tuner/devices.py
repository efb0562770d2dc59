"""Finds the cards that a search runs on: this machine's current one, several of them, or a Ray cluster's."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from blocktune.kernels.errors import GpuError, InputError
from blocktune.kernels.gpus import known_gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.processes import WorkerLost
from blocktune.spaces.knobs import TARGET
from blocktune.spaces.space import Space
from blocktune.tuner.crew import Card
from blocktune.tuner.measuring import MeasuringJudge
from blocktune.tuner.run import judge_for
from blocktune.tuner.workshop import Workshop, jobs_for

Devices = str | int | Sequence[int]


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
