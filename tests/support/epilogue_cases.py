"""Settings and configs that together reach each epilogue and store of the specialized kernel."""

from blocktune import Config


def specialized(tile_m, tile_n, warps=4, **axes):
    axes = {"stages": 3, "dependent_launch": True} | axes
    return Config(pipeline="specialized", tile_m=tile_m, tile_n=tile_n, warp_m=warps, **axes)


GATE = {"bias": True, "activation": "swiglu"}
FLOAT, FP8 = {"float_input": True}, {"out_dtype": "fp8"}
SPECIALIZED = [
    ({"bias": True} | FLOAT, specialized(16, 64, swap=True, split_k=4)),
    ({"bias": True, "activation": "gelu", "out_dtype": "fp16"}, specialized(128, 112, 8, unroll=4, stream_k=1)),
    ({"activation": "relu2", "out_dtype": "fp32"}, specialized(48, 128, swap=True)),
    ({"bias": True, "activation": "silu", "out_dtype": "fp32"}, specialized(192, 144, 12)),
    (GATE, specialized(16, 128, swap=True, stream_k=1, blocks_per_sm=2)),
    (GATE | FLOAT, specialized(16, 192, 12, swap=True, unroll=4)),
    (GATE | FP8 | {"group_n": 1}, specialized(48, 64, swap=True, split_k=2)),
    (GATE | {"dtype": "bf16xmxfp4", "prepared": True}, specialized(32, 128, 8, swap=True, fragments=True, tile_k=64)),
    (GATE | FP8 | FLOAT, specialized(48, 256, 8, swap=True, split_k=2)),
    (GATE | {"group_n": 1}, specialized(32, 128, swap=True, epilogue="default")),
    (GATE | {"group_n": 1}, specialized(128, 96, 8)),
    (GATE | {"activation": "gpt_oss"}, specialized(256, 128, 8, split_k=2, reduction_strategy="tree")),
    (GATE | {"activation": "geglu", "prepared": True}, specialized(128, 160, 8, preshuffle=True, epilogue="default")),
    (GATE | {"activation": "geglu_tanh"}, specialized(64, 192, 8, scheduler="pingpong")),
    (GATE | FP8 | FLOAT, specialized(128, 256, 8)),
    (GATE | FP8, specialized(64, 256, 8, scheduler="pingpong", stream_k=1)),
    (FP8, specialized(256, 128, 8)),
    (FP8 | {"activation": "gelu_tanh"}, specialized(128, 256, 8, split_k=2)),
    (GATE | {"dtype": "bf16xmxfp4", "prepared": True}, specialized(16, 128, swap=True, fragments=True, tile_k=256)),
    (GATE | {"dtype": "bf16xnvfp4"}, specialized(32, 256, 8, swap=True, split_k=2)),
    (GATE | FLOAT | {"dtype": "mxfp4"}, specialized(16, 128, swap=True)),
    (FLOAT | {"dtype": "nvfp4", "prepared": True}, specialized(48, 64, swap=True, fragments=True)),
    (GATE | FLOAT | {"dtype": "nvfp4"}, specialized(128, 128, 8, tile_k=64)),
    (GATE | FLOAT | FP8 | {"dtype": "mxfp8"}, specialized(128, 256, 8, tile_k=64)),
    (GATE | FLOAT | FP8 | {"fnuz": True}, specialized(128, 128, 8, tile_k=64)),
    (GATE | FP8 | {"group_n": 1}, specialized(128, 256, 8, unroll=4)),
    (GATE | {"group_k": 64}, specialized(16, 128, swap=True, prefetch=8)),
    (GATE | FLOAT | {"dtype": "mxfp8"}, specialized(16, 128, swap=True, expand_in_loop=True, tile_k=256)),
]
