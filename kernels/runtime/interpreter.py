"""Runs kernels on CPU tensors in Triton's interpreter.

The interpreter has a process of its own: it must be switched on before Triton is imported, and it breaks later
compiles in a process that has used it.
"""

import atexit
import os
import threading
from functools import cache
from typing import Any

from blocktune.kernels.runtime.subprocesses import ForkServer, Worker

_one_at_a_time = threading.Lock()


def interpret(job: str, *arguments: Any) -> Any:
    with _one_at_a_time:
        return _worker(os.getpid()).run(job, *arguments)


@cache
def _worker(owner: int) -> Worker:
    """Starts one worker for each process id, since a forked child must not talk to its parent's worker."""
    fork_server = ForkServer("blocktune.kernels.runtime.compat:start_interpreter", {"TRITON_INTERPRET": "1"})
    atexit.register(lambda: fork_server.close() if os.getpid() == owner else None)
    return Worker(fork_server)
