"""The public `lookup`, with a cache for the arguments that a server repeats, and `add_tables`."""

import os
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, overload

from blocktune._problems import find_operation, typed_problems
from blocktune.configs.lookup import Choice, choose, on_reload, reload
from blocktune.configs.paths import HOME_VARIABLE
from blocktune.configs.tables import add_records, gpu_named
from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.operation import Operation
from blocktune.spaces.workloads.experts import ExpertSource, layer_problems, require_expert_settings, typed_layer


@overload
def lookup(
    m: int, *, experts: ExpertSource, ep: int | None = None, dtype: str = "fp8", gpu: str | None = None, **problem: Any
) -> tuple[Choice, Choice]: ...
@overload
def lookup(
    m: int | Mapping[str, Any], n: int | None = None, k: int | None = None, dtype: str = "fp8", gpu: str | None = None,
    *, op: Operation | str | None = None, experts: None = None, **problem: Any,
) -> Choice: ...  # fmt: skip
def lookup(
    m: int | Mapping[str, Any],
    n: int | None = None,
    k: int | None = None,
    dtype: str = "fp8",
    gpu: str | None = None,
    *,
    op: Operation | str | None = None,
    experts: ExpertSource | None = None,
    **problem: Any,
) -> Choice | tuple[Choice, Choice]:
    """Returns the config that `gemm` uses for this problem, and where it comes from.

    `gpu` is a device name or an alias such as "h100". By default it is this machine's GPU, or an H100 if it has none.
    The keywords are batch, quant, group_n, group_k, out_dtype, fnuz, layout, prepared, exact, float_input, bias and
    activation. With `op`, the only positional argument is a mapping of the problem's fields.

    With `experts`, a layer's (E, T, H, I), it returns the choices of gate_up and down that `moe` uses for m tokens.
    """
    if experts is not None:
        if n is not None or k is not None or op is not None:
            raise InputError("experts is given beside n, k or op, expected only m, the number of tokens.")
        ep = problem.pop("ep", None)
        require_expert_settings(problem)
        layer = typed_layer(experts, ep, dtype=dtype, **problem)
        gate_up, down = layer_problems(layer, checked_size("m", m), **problem)
        return choose(gate_up, gpu_named(gpu)), choose(down, gpu_named(gpu))
    if op is not None:
        if not isinstance(m, Mapping) or n is not None or problem:
            raise InputError("op is given beside sizes or settings, expected one mapping of the problem's fields.")
        return choose(typed_problems(find_operation(op), m)[0], gpu_named(gpu))
    # A size may also be a tensor, which can change while its hash stays.
    if type(m) is type(n) is type(k) is type(problem.get("batch", 1)) is int and (gpu or _gpus_are_alike()):
        try:
            return _by_arguments(m, n, k, dtype, gpu, os.environ.get(HOME_VARIABLE), **problem)
        except TypeError:  # An argument has no hash, and the checks below say which.
            pass
    return _by_arguments.__wrapped__(m, n, k, dtype, gpu, None, **problem)


def add_tables(path: str | os.PathLike[str]) -> None:
    """Serves the winners in an export, a table or a folder of tables, after the user's and before blocktune's own.

    A library calls it with a path inside its package. Nothing is written.
    """
    from blocktune.results.exchange.importer import read_winners  # Imported late: most processes add none.

    add_records(read_winners(Path(path).expanduser()))
    reload()


@lru_cache(maxsize=16384, typed=True)
def _by_arguments(m: Any, n: Any, k: Any, dtype: str, gpu: str | None, _home: object, /, **settings: Any) -> Choice:
    """Caches by the unchecked arguments, since checking them takes far longer than finding the answer again."""
    return choose(Problem.create(m, n, k, dtype, **settings), gpu_named(gpu))


on_reload(_by_arguments.cache_clear)


@cache
def _gpus_are_alike() -> bool:
    """Tells whether all GPUs are of one model, so that lookup need not ask for the current device, which is slow."""
    import torch  # Imported late: a lookup for a named GPU does without it.

    devices = range(torch.cuda.device_count() if torch.cuda.is_available() else 0)
    return len({torch.cuda.get_device_name(index) for index in devices}) <= 1
