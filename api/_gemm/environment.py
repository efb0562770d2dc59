"""The environment."""

import os

from blocktune._gemm.recording import RECORD_VARIABLE
from blocktune.configs.paths import HOME_VARIABLE

# The dict behind os.environ, whose own `get` takes a microsecond to miss.
ENVIRONMENT: dict[bytes, bytes] = os.environb._data  # type: ignore[attr-defined]


HOME_KEY, RECORD_KEY = HOME_VARIABLE.encode(), RECORD_VARIABLE.encode()
