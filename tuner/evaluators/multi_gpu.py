"""Runs a search on several devices, each from a thread of this process. Only this process writes to the store."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from blocktune.kernels.errors import GpuError
from blocktune.tuner.evaluators.base import Evaluator

T = TypeVar("T")
log = logging.getLogger("blocktune")


class Device(NamedTuple):
    name: str
    evaluator: Evaluator
    # Further evaluators for the same model of GPU. Each is started only when the one before it is lost.
    successors: Iterable[Evaluator] = ()


def run_on_devices(
    devices: Sequence[Device], work: Callable[[Evaluator], Iterator[T]], results: int
) -> Generator[T, None, None]:
    """Yields results as they come. A device that is lost ends the search only if it was the last of its model."""
    events: SimpleQueue[tuple[Device, T | BaseException]] = SimpleQueue()
    ended = threading.Event()

    def serve(device: Device) -> None:
        evaluator, successors = device.evaluator, iter(device.successors)
        while True:
            try:
                for result in work(evaluator):
                    events.put((device, result))
                return
            except GpuError as error:
                if ended.is_set():
                    return
                log.warning("Lost %s, whose shapes go back to be finished: %s", device.name, error)
                if (successor := next(successors, None)) is None:
                    raise
                evaluator = successor

    def report_failure(device: Device) -> None:
        try:
            serve(device)
        except BaseException as error:
            events.put((device, error))

    left = Counter(device.evaluator.gpu for device in devices)
    for device in devices:
        threading.Thread(target=report_failure, args=(device,), daemon=True).start()
    try:
        while results:
            device, event = events.get()
            if isinstance(event, GpuError) and left[device.evaluator.gpu] > 1:
                left[device.evaluator.gpu] -= 1
            elif isinstance(event, BaseException):
                raise event
            else:
                results -= 1
                yield event
    finally:
        ended.set()
