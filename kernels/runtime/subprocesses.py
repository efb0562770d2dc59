"""Child processes that run jobs for us and can crash or hang without harm.

A fork server imports torch and Triton once and then forks workers, so that a worker starts in milliseconds. Unlike
multiprocessing's, it never imports the caller's main script, and it takes its workers with it when we die. Jobs go
by name, as "module:function", so that the caller need not import what they use.
"""

import atexit
import contextlib
import os
import pickle
import pkgutil
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Mapping
from functools import cache
from multiprocessing.connection import Connection
from typing import Any

from blocktune.kernels.errors import BlocktuneError, MachineError

_in_worker = False


class WorkerLost(BlocktuneError):
    """The worker died during a job."""


class WorkerHung(WorkerLost):
    """The worker was killed because its job ran out of time."""


class ForkServer:
    def __init__(self, warm_up: str, environment: Mapping[str, str] | None = None) -> None:
        """Starts the server without waiting. It runs the job `warm_up`, and every worker inherits what that leaves."""
        self._socket, theirs = socket.socketpair()
        self._lock, self._environment = threading.Lock(), dict(environment or {})
        serve = f"import {__name__} as p; p._serve_forks({theirs.fileno()}, {warm_up!r})"
        start = f"import sys; sys.path[:] = sys.argv[1:]; {serve}"
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", start, *sys.path],
                env={**os.environ, **self._environment},
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,  # Triton prints whole kernels there when ptxas fails.
                start_new_session=True,  # Ctrl-C is ours to handle.
            )

    def fork(self) -> tuple[int, Connection]:
        """Starts a worker, with this process's path and environment as they are now."""
        ours, theirs = socket.socketpair()
        with self._lock, theirs, ours:
            socket.send_fds(self._socket, [b"."], [theirs.fileno()])
            connection = Connection(ours.detach())
        connection.send((sys.path, {**os.environ, **self._environment}))
        return connection.recv(), connection

    def close(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._socket.close()


def shared_fork_server(warm_up: str, **environment: str) -> ForkServer:
    """Returns a fork server that lives as long as this process. A forked child gets one of its own."""
    return _fork_server_of(os.getpid(), warm_up, **environment)


@cache
def _fork_server_of(owner: int, warm_up: str, **environment: str) -> ForkServer:
    server = ForkServer(warm_up, environment)
    atexit.register(lambda: server.close() if os.getpid() == owner else None)
    return server


class Worker:
    """One long-lived process. It starts with its first job, and again with the first after it was lost."""

    def __init__(self, fork_server: ForkServer) -> None:
        self._fork_server = fork_server
        self._child: tuple[int, Connection] | None = None
        self._unanswered = 0

    @property
    def is_started(self) -> bool:
        return self._child is not None

    def run(self, job: str, *arguments: Any, timeout: float | None = None) -> Any:
        """Returns what the job returns, and raises what it raises."""
        if self._unanswered:  # Their answers would be taken for this one's.
            self.stop()
        self.send(job, *arguments)
        return self.receive(timeout)

    def send(self, job: str, *arguments: Any) -> None:
        """Queues a job. If the worker has died, `receive` says so after the answers that it did give."""
        # Plain pickle: multiprocessing's own would move the caller's tensors to shared memory.
        request = pickle.dumps((job, arguments))
        self._unanswered += 1
        with contextlib.suppress(EOFError, OSError):
            self._child = self._child or self._fork_server.fork()
            self._child[1].send_bytes(request)

    def receive(self, timeout: float | None = None) -> Any:
        """Returns the answer to the oldest job that has none yet."""
        try:
            if not self._child:
                raise EOFError
            connection = self._child[1]
            if not connection.poll(timeout):
                raise WorkerHung(f"The worker gave no answer in {timeout:g} s.")
            succeeded, result = pickle.loads(connection.recv_bytes())
            self._unanswered -= 1
        except (EOFError, OSError) as error:
            self.stop()
            raise WorkerLost("The worker process died.") from error
        except BaseException:
            self.stop()  # Its answer would be taken for that of the next job.
            raise
        if succeeded:
            return result
        raise result

    def stop(self) -> None:
        self._unanswered = 0
        child, self._child = self._child, None  # Another thread may be stopping it too.
        if child:
            pid, connection = child
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
            connection.close()


def is_worker() -> bool:
    return _in_worker


def _serve_forks(descriptor: int, warm_up: str) -> None:
    global _in_worker
    _in_worker = True
    pkgutil.resolve_name(warm_up)()
    parent = socket.socket(fileno=descriptor)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel reaps the workers.
    while descriptors := socket.recv_fds(parent, 1, 1)[1]:
        if os.fork() == 0:
            try:
                parent.close()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                _work(Connection(descriptors[0]))
            finally:
                os._exit(0)
        os.close(descriptors[0])
    os.killpg(0, signal.SIGKILL)


def _work(connection: Connection) -> None:
    sys.path[:], environment = connection.recv()
    os.environ.clear()
    os.environ.update(environment)
    connection.send(os.getpid())
    while True:
        request = connection.recv_bytes()
        try:
            job, arguments = pickle.loads(request)
            answer = True, pkgutil.resolve_name(job)(*arguments)
        except BlocktuneError as error:
            answer = False, error
        except Exception as error:
            answer = False, _for_the_caller(error)
        connection.send_bytes(pickle.dumps(answer))


def _for_the_caller(error: BaseException) -> Exception:
    """Returns the error's root cause as text, since Triton's exceptions do not all survive pickling."""
    if error.__cause__:
        return _for_the_caller(error.__cause__)
    if isinstance(error, OSError | MemoryError):
        return MachineError(f"A worker process cannot go on: {str(error) or 'out of memory'}.")
    return RuntimeError(f"{type(error).__name__}: {error}")
