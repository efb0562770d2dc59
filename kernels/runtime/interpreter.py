"""Runs kernels on CPU tensors in Triton's interpreter.

The interpreter has a process of its own: it must be switched on before Triton is imported, and it breaks later
compiles in a process that has used it.
"""

import threading
from functools import cache
from typing import Any

from blocktune.kernels.runtime.subprocesses import ForkServer, Worker, shared_fork_server

_one_at_a_time = threading.Lock()
_worker_of = cache(Worker)


def interpret(job: str, *arguments: Any) -> Any:
    with _one_at_a_time:
        return _worker_of(interpreter_server()).run(job, *arguments)


def interpreter_server() -> ForkServer:
    return shared_fork_server("blocktune.kernels.runtime.compat:start_interpreter", TRITON_INTERPRET="1")
