"""Exports results as CSV, YAML or an Optuna journal, and imports those of other machines."""
