format: 1
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: mxfp4
entries:
- problem: {m: 16, n: 7168, k: 2048, prepared: true}
  config: {pipeline: pointer, tile_m: 64, tile_n: 64, tile_k: 128, warp_m: 4, warp_n: 1, warp_tile_m: 0, stages: 3,
    swap: false, split_k: 1, group_m: 8, blocks_per_sm: 1, dependent_launch: false, pad_k: true, preshuffle: true,
    a_preshuffle_quant: false, b_preshuffle_quant: false}
  source: predicted
  us: 10.0
  triton: 3.6.0
  kernel: 0123456789ab
