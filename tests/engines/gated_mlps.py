"""Prints the names of these MLPs whose activation the plug-in takes into the first GEMM."""

from torch import nn
from vllm.config import VllmConfig, set_current_vllm_config
from vllm.model_executor.layers.activation import MulAndSilu, SiluAndMul

from blocktune.engines.vllm_fusion import take_activation


class Plain(nn.Module):
    def __init__(self):
        super().__init__()
        self.gate_up_proj, self.act_fn = nn.Identity(), SiluAndMul()

    def forward(self, x):
        halves, _ = self.gate_up_proj(x)
        x = self.act_fn(halves)
        return x + 1


class OtherActivation(Plain):
    def __init__(self):
        super().__init__()
        self.act_fn = MulAndSilu()


class ScalesTheHalves(Plain):
    def forward(self, x):
        halves, _ = self.gate_up_proj(x)
        x = self.act_fn(2 * halves)
        return x + 1


class ReturnsTheHalves(Plain):
    def forward(self, x):
        halves, _ = self.gate_up_proj(x)
        x = self.act_fn(halves)
        return x, halves


class ActivatesTwice(Plain):
    def forward(self, x):
        halves, _ = self.gate_up_proj(x)
        x = self.act_fn(halves)
        return self.act_fn(x)


with set_current_vllm_config(VllmConfig()):
    mlps = [kind() for kind in (Plain, *Plain.__subclasses__())]
print(*(type(mlp).__name__ for mlp in mlps if take_activation(mlp.gate_up_proj)))
