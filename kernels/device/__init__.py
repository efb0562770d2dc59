"""Code that runs on the GPU. `versions.py` says which of it is hashed into every result."""
