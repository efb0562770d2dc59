"""The places where a config is tried: a local GPU, a Ray actor, or a prediction with no GPU."""
