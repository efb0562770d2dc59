format: 1
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: bf16xmxfp4
entries:
- problem: {m: 1, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 5.273
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, split_k: 4,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 7.196
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 8}
  source: measured
  us: 4.942
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 2,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 7.044
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 5.51
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 2, reduction_strategy: tree,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 7.719
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, blocks_per_sm: 2, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 6.846
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, blocks_per_sm: 2, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 8.866
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 8.38
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 11.245
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 11.395
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 17.473
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 112, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 16.661
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 24.563
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 24.904
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 49.045
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 86.091
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 186.856
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 8, dependent_launch: true,
    fragments: true, prefetch: 8}
  source: measured
  us: 4.17
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.442
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 5, swap: true, split_k: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 12.694
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 12, swap: true, split_k: 8,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 4.193
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.235
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, stream_k: 1,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 12.718
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 8, dependent_launch: true,
    fragments: true, prefetch: 8}
  source: measured
  us: 4.852
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.971
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, split_k: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 13.905
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, dependent_launch: true,
    fragments: true}
  source: measured
  us: 5.666
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 8.51
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_n: 192, warp_m: 1, warp_n: 12, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 16.599
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 4, blocks_per_sm: 2, dependent_launch: true,
    fragments: true}
  source: measured
  us: 6.884
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 11.024
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, stream_k: 1,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 22.063
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 8.304
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 14.852
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 33.742
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 11.052
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 23.393
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 65.365
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 14.893
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 8}
  source: measured
  us: 46.279
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 143.515
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 46.517
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 8}
  source: measured
  us: 189.192
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 678.96
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 12.157
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 12.091
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 13.214
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 4, blocks_per_sm: 2, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 16.932
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 22.731
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, fragments: true}
  source: measured
  us: 37.794
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 66.275
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 138.192
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 8}
  source: measured
  us: 550.16
  triton: 3.6.0
  kernel: gemm-2
