"""The mixture-of-experts layer: two grouped GEMMs, and the launches before and after them."""
