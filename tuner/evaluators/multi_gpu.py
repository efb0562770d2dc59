"""Runs a search on several cards, each from a thread of this process. Only this process writes to the store."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar, cast

from blocktune.kernels.errors import GpuError
from blocktune.tuner.evaluators.base import Evaluator

T = TypeVar("T")
log = logging.getLogger("blocktune")


class Device(NamedTuple):
    name: str
    evaluator: Evaluator
    # Judges for the same model of GPU. Each is started only when the one before it is lost.
    successors: Iterable[Evaluator] = ()


class _Dismissed(Exception):
    """The search has ended."""


class _UntilDismissed:
    """A evaluator's workers are killed when a search ends early. No config may be blamed for that."""

    def __init__(self, evaluator: Evaluator, dismissed: threading.Event) -> None:
        self.gpu, self.source, self._evaluator, self._dismissed = evaluator.gpu, evaluator.source, evaluator, dismissed

    def __getattr__(self, method: str) -> Callable[..., Any]:
        theirs = getattr(self._evaluator, method)

        def call(*arguments: Any) -> Any:
            answer = None if self._dismissed.is_set() else theirs(*arguments)
            if self._dismissed.is_set():
                raise _Dismissed
            return answer

        return call


def run_on_devices(
    cards: Sequence[Device], work: Callable[[Evaluator], Iterator[T]], results: int
) -> Generator[T, None, None]:
    """Yields as results come. A card that is lost ends the search only if it was the last of its model."""
    events: SimpleQueue[tuple[Device, T | BaseException]] = SimpleQueue()
    dismissed = threading.Event()

    def serve(card: Device) -> None:
        evaluator, successors = card.evaluator, iter(card.successors)
        while True:
            try:
                for result in work(cast(Evaluator, _UntilDismissed(evaluator, dismissed))):
                    events.put((card, result))
                return
            except GpuError as error:
                if dismissed.is_set():
                    return
                log.warning("Lost %s, whose shapes go back to be finished: %s", card.name, error)
                if (successor := next(successors, None)) is None:
                    raise
                evaluator = successor

    def report_failure(card: Device) -> None:
        try:
            serve(card)
        except BaseException as error:
            events.put((card, error))

    left = Counter(card.evaluator.gpu for card in cards)
    for card in cards:
        threading.Thread(target=report_failure, args=(card,), daemon=True).start()
    try:
        while results:
            card, event = events.get()
            if isinstance(event, GpuError) and left[card.evaluator.gpu] > 1:
                left[card.evaluator.gpu] -= 1
            elif isinstance(event, BaseException):
                raise event
            else:
                results -= 1
                yield event
    finally:
        dismissed.set()
