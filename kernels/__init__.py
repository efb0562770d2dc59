"""The kernels and the operations built on them, with their number formats, GPU data and launch code."""
