# The warp-specialized kernel for Hopper.
tile_m: {min: 16, max: 256, step: 16}
tile_n: {min: 16, max: 256, step: 16}
tile_k: [32, 64, 128, 256]
warp_m: [4, 8, 12]
warp_tile_n: [0, 128]
stages: [3, 4, 5, 6, 8]
scheduler: [cooperative, pingpong]
unroll: [1, 4]
swap: [false, true]
split_k: [1, 2, 3, 4, 6, 8]
stream_k: [0, 1, 2]
reduction_strategy: [linear, tree]
group_m: [8]
blocks_per_sm: [1, 2]
dependent_launch: [true]
early_trigger: [false, true]
preshuffle: [false, true]
fragments: [false, true]
