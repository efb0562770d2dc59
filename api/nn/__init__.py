"""Block-scaled linear layers and experts for torch models."""

from blocktune.nn.checkpoints.loading import from_pretrained
from blocktune.nn.conversion import Conversion, convert
from blocktune.nn.experts import Experts
from blocktune.nn.linear import Linear
from blocktune.nn.model_problems import problems

__all__ = ["Conversion", "Experts", "Linear", "convert", "from_pretrained", "problems"]
