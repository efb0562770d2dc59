import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["kernels", "spaces", "configs", "results", "tuner"]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_uses_only_those_below_it(layer):
    sources = [path.read_text() for path in (ROOT / layer).rglob("*.py")]
    used = {name for source in sources for name in re.findall(r"(?:from |import |\")blocktune\.(\w+)", source)}
    assert used
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])
