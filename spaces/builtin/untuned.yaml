# Laid over the others where the cost model chooses alone: it cannot rank the values that are left out.
warp_tile_m: [16]
scheduler: [cooperative]
unroll: [4]
split_k: [1, 2, 4, 8]
stream_k: [0]
reduction_strategy: [linear]
group_m: [8]
prefetch: [0, 8]
a_preshuffle_quant: [false]
# Few, so that a server compiles few kernels as m varies.
tile_m: [16, 32, 48, 64, 96, 128, 192, 256]
