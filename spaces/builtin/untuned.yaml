# Laid over the others where the cost model chooses alone: it cannot rank the values that are left out.
group_m: [8]
warp_tile_m: [16]
split_k: [1, 2, 4, 8]
reduction_strategy: [linear]
a_preshuffle_quant: [false]
