"""Puts a run's winners in the tables as they come, several at a time once a table is large."""

import time
from collections import deque
from collections.abc import Iterator, Sequence

from blocktune.configs.lookup import reload
from blocktune.configs.tables import publish
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.tuner.race import Tuned

# A table is written whole, so it is written again only once the search has run this many times as long as that took.
WRITING_INTERVAL = 30


def published_in_order(results: Iterator[Tuned], order: Sequence[tuple[Problem, Gpu]]) -> Iterator[Tuned]:
    """Whatever ends the results, those that have come are published and yielded first."""
    unwritten: list[Tuned] = []
    written: dict[tuple[Problem, Gpu], Tuned] = {}
    awaited, due = deque(order), 0.0

    def write() -> float:
        started = time.monotonic()
        publish(*(tuned.entry for tuned in unwritten), replacing={t.replaces for t in unwritten if t.replaces})
        reload()
        written.update(((tuned.best.problem, tuned.best.gpu), tuned) for tuned in unwritten)
        unwritten.clear()
        return time.monotonic() + WRITING_INTERVAL * (time.monotonic() - started)

    ending: BaseException | None = None
    try:
        for tuned in results:
            unwritten.append(tuned)
            if time.monotonic() >= due:
                due = write()
            while awaited and awaited[0] in written:
                yield written.pop(awaited.popleft())
    except (Exception, KeyboardInterrupt) as error:
        ending = error
    finally:
        write()
    yield from (written[key] for key in awaited if key in written)
    if ending:
        raise ending
