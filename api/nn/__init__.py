"""Block-scaled linear layers for torch models."""

from blocktune.nn.conversion import Conversion, convert, problems
from blocktune.nn.linear import Linear

__all__ = ["Conversion", "Linear", "convert", "problems"]
