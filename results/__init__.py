"""Every trial, stored as it ends, and the exports."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def load() -> "pd.DataFrame":
    """Every stored trial, failures too, with the columns of an export."""
    # Imported late: the command line starts without pandas.
    import pandas as pd

    from blocktune.results.export import COLUMNS, flat_row
    from blocktune.results.store import every_trial

    return pd.DataFrame(map(flat_row, every_trial()), columns=COLUMNS)
