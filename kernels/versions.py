"""What a timing depends on besides the problem, the config and the GPU."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

# No trial runs these, so a change to them outdates no trial and no table.
_UNTUNED = ("quantize.py", "mxfp4_task.py")


class Versions(NamedTuple):
    triton: str
    kernel: str


@cache
def current_versions() -> Versions:
    import triton  # Imported late: commands that need no version start without it.

    sources = sorted(files("blocktune.kernels.device").iterdir(), key=lambda source: source.name)
    code = b"".join(file.read_bytes() for file in sources if file.name.endswith(".py") and file.name not in _UNTUNED)
    return Versions(triton.__version__, hashlib.sha256(code).hexdigest()[:12])
