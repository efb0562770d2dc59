"""Every trial, stored as it ends, and the exports."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def load() -> "pd.DataFrame":
    """Every stored trial, failures too, with an export's columns up to `detail`."""
    # Imported late: the command line starts without pandas.
    import pandas as pd

    from blocktune.results.exchange.writer import COLUMNS, flat_values
    from blocktune.results.store.trials import every_trial

    return pd.DataFrame(flat_values(every_trial()), columns=COLUMNS)
