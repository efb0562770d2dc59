"""Runs in a worker, since compiling without a GPU replaces Triton's driver for good."""

from blocktune.configs.lookup import choose
from blocktune.kernels.experts.arguments import checked_layer
from blocktune.kernels.experts.launch import calls
from blocktune.kernels.runtime.aot import compile_call


def compile_layer(arguments, gpu):
    """Compiles what `moe` would launch on that GPU for these arguments, and returns the number of launches."""
    operands, layout = checked_layer(*arguments, None)
    configs = tuple(choose(problem, gpu, layout).config for problem in operands.problems)
    return len([compile_call(call, gpu) for call in calls(operands, configs, gpu)])
