"""Device functions that any kernel may use: number conversions and inline PTX."""
