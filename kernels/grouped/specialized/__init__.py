"""The grouped kernel for Hopper. Its main loops, reductions and epilogues are the dense kernel's."""
