"""Parses the numbers of tokens at which a model or a layer is tuned."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from blocktune.kernels.errors import InputError, checked_size

TokenCounts = int | str | Iterable[int]
# The token counts at which serving engines tune.
DEFAULT_M = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 256, 512, 1024, 1536, 2048, 3072, 4096)
MAX_M_VALUES = 4096


def parse_token_counts(m: TokenCounts | None, default: Sequence[int] = DEFAULT_M) -> list[int]:
    if m is None:
        return list(default)
    values: list[Any]
    if isinstance(m, str):
        words = re.findall(r"[^\s,;\[\]()]+", unicodedata.normalize("NFKC", m))
        # A leading zero is what is left of a thousands separator, as in "1,024".
        values = [int(word) if re.fullmatch(r"[1-9][0-9]{0,19}", word) else word for word in words]
    else:
        values = list(m) if isinstance(m, Iterable) else [m]
    if not 1 <= len(values) <= MAX_M_VALUES:
        raise InputError(f"m has {len(values)} values, expected 1 to {MAX_M_VALUES} such as 1,16,128.")
    return list(dict.fromkeys(checked_size("m", value, least=1) for value in values))
