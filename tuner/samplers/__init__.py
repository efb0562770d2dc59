"""The Optuna samplers, which choose the configs to try."""
