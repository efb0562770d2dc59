"""What a timing depends on besides the problem, the config and the GPU."""

from functools import cache
from typing import NamedTuple

# Change it whenever a config would run other code or another grid than before, which outdates all stored results.
# tests/kernel_digests.py detects that.
KERNEL_VERSION = "42d026656cbf"
# The kernels' GPU tests pass at both ends of this range, and the shipped configs are as good there.
TESTED_TRITONS = ("3.6", "3.7", "3.8", "3.9")


class Versions(NamedTuple):
    triton: str
    kernel: str

    @property
    def triton_is_tested(self) -> bool:
        return ".".join(self.triton.split(".")[:2]) in TESTED_TRITONS


@cache
def current_versions() -> Versions:
    import triton  # Imported late: commands that need no version start without it.

    return Versions(triton.__version__, KERNEL_VERSION)
