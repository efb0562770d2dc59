"""Block-scaled linear layers for torch models."""

from blocktune.nn.conversion import Conversion, convert
from blocktune.nn.linear import Linear
from blocktune.nn.workloads import problems

__all__ = ["Conversion", "Linear", "convert", "problems"]
