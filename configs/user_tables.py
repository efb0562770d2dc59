"""The entries of the user's tables, read once, and the cards that they name."""

import logging
import os
from functools import cache

from blocktune.configs.home import HOME_VARIABLE, home
from blocktune.configs.records import Record
from blocktune.configs.tables import read_table, table_paths
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gpus import DEFAULT_GPU, GPUS, Gpu, known_gpu, local_gpu

log = logging.getLogger("blocktune")


def stored_records(dtype: str) -> tuple[Record, ...]:
    return _records(dtype, os.environ.get(HOME_VARIABLE))


def forget_records() -> None:
    _records.cache_clear()


def gpu_named(name: str | None) -> Gpu:
    """A card that we know or that has a table. With no name, this machine's card, or else the default."""
    if name is None:
        return local_gpu() or DEFAULT_GPU
    if gpu := known_gpu(str(name)):
        return gpu
    stored = (record.gpu for dtype in DTYPES for record in stored_records(dtype))
    wanted = str(name).strip().casefold()
    gpu = next((gpu for gpu in stored if gpu.name.casefold() == wanted), None) or local_gpu()
    if gpu is None or gpu.name.casefold() != wanted:
        raise InputError(f"gpu is {name!r}, expected one of {', '.join(GPUS)}, or the name of a card that has a table.")
    return gpu


@cache
def _records(dtype: str, _home: str | None) -> tuple[Record, ...]:
    try:
        paths = table_paths(dtype)
    except OSError as error:  # As when a server runs as a user who may not enter the folder.
        log.warning("Cannot read the tables in %s: %s.", home(), error.strerror)
        return ()
    return tuple(record for path in paths for record in read_table(path))
