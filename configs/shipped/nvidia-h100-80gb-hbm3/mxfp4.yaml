format: 1
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: mxfp4
entries:
- problem: {m: 4, n: 2880, k: 512}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.422
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 8, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 8.365
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.769
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 2880, k: 512}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 3.64
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true}
  source: measured
  us: 8.642
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 8.457
  triton: 3.6.0
  kernel: gemm-2
