"""Where a user's results live, and how files there are written."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock

from blocktune.kernels.errors import StoreError
from blocktune.kernels.operation import BUILT_IN, OPERATION_NAME, Operation, operation_named

HOME_VARIABLE = "BLOCKTUNE_HOME"
MAX_NAME = 255  # that a file system takes


def home(op: Operation | None = None) -> Path:
    """Returns the folder of all results, or that of one operation's."""
    root = Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_dir("blocktune")).expanduser()
    return root / op.folder if op else root


def stored_operations() -> list[Operation]:
    """Lists the built-in operations, and the others that have results in the home."""
    others = sorted(path.name for path in home().glob("ops/*/") if OPERATION_NAME.fullmatch(path.name))
    return [operation_named(name) for name in dict.fromkeys([*BUILT_IN, *others])]


def folder_name(gpu_name: str) -> str:
    name = "-".join(re.findall(r"[a-z0-9]+", gpu_name.casefold())) or "unnamed"
    return name if len(name) <= MAX_NAME else f"{name[:64]}-{hashlib.sha256(name.encode()).hexdigest()[:12]}"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Holds the lock of the file's folder, which it makes if need be."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / ".lock"):
            yield
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}; {HOME_VARIABLE} chooses another folder.") from error


def replace_text(path: Path, text: str) -> None:
    replace_bytes(path, text.encode())


def replace_bytes(path: Path, content: bytes) -> None:
    """Replaces the file atomically, whatever a crash or a full disk does. In the home, call it while `writing`."""
    draft = path.with_name(f".{path.name[:48]}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def closed_folders(root: Path) -> list[Path]:
    """Lists the folders that we may not read, which a glob passes over without a word."""
    errors: list[OSError] = []
    list(os.walk(root, onerror=errors.append))
    return [Path(error.filename) for error in errors if isinstance(error, PermissionError)]
