"""What a timing depends on besides the problem, the config and the GPU."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Versions(NamedTuple):
    triton: str
    kernel: str


@cache
def current_versions() -> Versions:
    import triton  # Imported late: commands that need no version start without it.

    sources = sorted(files("blocktune.kernels.device").iterdir(), key=lambda source: source.name)
    code = b"".join(source.read_bytes() for source in sources if source.name.endswith(".py"))
    return Versions(triton.__version__, hashlib.sha256(code).hexdigest()[:12])
