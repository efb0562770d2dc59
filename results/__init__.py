"""Stores trials, exports and imports them, and builds the report."""

from typing import TYPE_CHECKING

from blocktune.kernels.operation import DEFAULT_OPERATION, Operation, operation_named

if TYPE_CHECKING:
    import pandas as pd


def load(op: Operation | str = DEFAULT_OPERATION) -> "pd.DataFrame":
    """Returns every stored trial of an operation, failures too, with a column for each field, axis and result."""
    # Imported late: the command line starts without pandas.
    import pandas as pd

    from blocktune.results.exchange.writer import RESULT_COLUMNS, default_columns, flat_row
    from blocktune.results.store.trials import every_trial

    op = op if isinstance(op, Operation) else operation_named(op)
    if rows := list(map(flat_row, every_trial(op))):
        return pd.DataFrame(rows)
    return pd.DataFrame(columns=default_columns() if op.name == DEFAULT_OPERATION else ["gpu", *RESULT_COLUMNS])
