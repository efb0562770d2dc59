"""Code that runs on the GPU. Its hash is stored with every result."""
