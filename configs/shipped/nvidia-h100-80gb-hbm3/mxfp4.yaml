format: 1
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: mxfp4
entries:
- problem: {m: 4, n: 2880, k: 512}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 6, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.576
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 8, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 8.782
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.984
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 2880, k: 512}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.858
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true}
  source: measured
  us: 8.54
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 4, swap: true, dependent_launch: true}
  source: measured
  us: 8.382
  triton: 3.6.0
  kernel: 42d026656cbf
