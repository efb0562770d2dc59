"""The environment variables that `lookup` and `gemm` follow, in a form that is quick to read in every call."""

import os

from blocktune.configs.home import HOME_VARIABLE
from blocktune.configs.recording import RECORD_VARIABLE

# The dict behind os.environ, whose own `get` takes a microsecond to miss.
ENVIRONMENT: dict[bytes, bytes] = os.environb._data  # type: ignore[attr-defined]
HOME_KEY, RECORD_KEY = HOME_VARIABLE.encode(), RECORD_VARIABLE.encode()
