format: 1
gpu: {name: NVIDIA H200, arch: sm_90, sms: 132, memory_gib: 139, l2_mib: 60}
dtype: nvfp4
entries:
- problem: {m: 128, n: 7168, k: 16384}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, swap: true, stream_k: 1,
    dependent_launch: true}
  source: measured
  us: 51.477
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 7168}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 17.764
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 10.454
  triton: 3.6.0
  kernel: gemm-2
