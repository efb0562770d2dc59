"""Lists the releases of Triton that blocktune is tested with, and works around their differences."""

from functools import cache
from typing import Any

# The kernels' GPU tests pass at both ends of this range, and the shipped configs are as good there.
TESTED_TRITONS = ("3.6", "3.7", "3.8", "3.9")


@cache
def triton_version() -> str:
    import triton  # Imported late: commands that need no version start without it.

    return triton.__version__


def is_tested(version: str) -> bool:
    return ".".join(version.split(".")[:2]) in TESTED_TRITONS


def start_interpreter() -> None:
    """Imports Triton's interpreter, and patches 3.6's, whose int() of an array fails with numpy 2.4."""
    from triton.runtime import interpreter

    from blocktune.kernels.runtime.interpreter_floats import correct_narrow_floats

    correct_narrow_floats()
    patch_tensor = interpreter._patch_lang_tensor

    def patch_tensor_and_index(tensor: Any, scope: Any) -> None:
        patch_tensor(tensor, scope)
        scope.set_attr(tensor, "__index__", lambda self: int(self.handle.data.item()))

    if triton_version().startswith("3.6."):
        interpreter._patch_lang_tensor = patch_tensor_and_index
