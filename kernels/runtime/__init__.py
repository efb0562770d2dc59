"""Compiles and launches Triton kernels, whichever operation they belong to."""

# The arrival counters in a workspace: one for each warpgroup of each split of a tile. Reading it needs no torch.
COUNTERS = 16384
