format: 1
gpu: {name: NVIDIA H200, arch: sm_90, sms: 132, memory_gib: 139, l2_mib: 60}
dtype: bf16xmxfp4
entries:
- problem: {m: 1, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 8}
  source: measured
  us: 5.158
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, split_k: 4,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.983
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 12}
  source: measured
  us: 4.955
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.946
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
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 6, swap: true, stream_k: 1, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 7.65
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.763
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 8.992
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 8.266
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 11.037
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 11.245
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 17.04
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 112, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 17.034
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 24.0
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 24.118
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 46.114
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 85.18
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 193.696
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 8, dependent_launch: true,
    fragments: true, prefetch: 8}
  source: measured
  us: 4.052
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.22
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, split_k: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 12.3
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 8,
    dependent_launch: true, fragments: true, prefetch: 8}
  source: measured
  us: 4.159
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.118
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, split_k: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 12.38
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8,
    dependent_launch: true, fragments: true, prefetch: 8}
  source: measured
  us: 4.704
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 6.786
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, fragments: true}
  source: measured
  us: 13.427
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, stream_k: 1,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 5.321
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 8.521
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_n: 192, warp_m: 1, warp_n: 12, stages: 5, swap: true, split_k: 2, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 15.997
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 8}
  source: measured
  us: 6.552
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 10.524
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, swap: true, stream_k: 1,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 21.434
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 8.427
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 14.423
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 33.381
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 10.467
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 23.101
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 64.448
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 14.54
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 44.037
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 145.877
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 45.834
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 195.552
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 581.232
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 12.63
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 11.927
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 12.972
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, stream_k: 1, blocks_per_sm: 2, dependent_launch: true,
    fragments: true, prefetch: 4}
  source: measured
  us: 16.587
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 22.197
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 2,
    dependent_launch: true, fragments: true, prefetch: 4}
  source: measured
  us: 37.408
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 65.672
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 161.904
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true, prefetch: 8}
  source: measured
  us: 573.744
  triton: 3.6.0
  kernel: gemm-2
