format: 1
gpu: {name: NVIDIA H200, arch: sm_90, sms: 132, memory_gib: 139, l2_mib: 60}
dtype: fp8
entries:
- problem: {m: 1, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.98
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 5.998
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 6.06
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 6.136
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.209
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.608
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, prefetch: 8}
  source: measured
  us: 6.686
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 3,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 7.662
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, split_k: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 7.131
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, prefetch: 4}
  source: measured
  us: 8.543
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 8.626
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 2112, k: 7168}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 9.919
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 15.343
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 27.419
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 33.498
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 52.934
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 65.816
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 109.223
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.84
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.841
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.834
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.843
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.892
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 3.077
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 3.088
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.223
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.81
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 4.732
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.97
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 4.604
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 6.076
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 9.401
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 5, dependent_launch: true}
  source: measured
  us: 15.402
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 17.746
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 24.137
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 31.517
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 1.967
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 1.962
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 2.12
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 1.964
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 2.028
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 2.162
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.187
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 2.567
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 2.485
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 2.724
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.749
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 3.492
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 128, stages: 4, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 4.842
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.941
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 9.103
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 11.195
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 14.244
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 18.894
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 8,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.749
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, split_k: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.54
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 8,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.75
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.523
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 8,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.765
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.547
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 8,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.761
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, split_k: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.582
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 3.803
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.777
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.244
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 11.25
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.29
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 11.595
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 4.675
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 12.081
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, split_k: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.818
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 11.319
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.043
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 13.806
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 4, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.054
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 12.933
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 6.295
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 160, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 18.077
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 512, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, split_k: 2, dependent_launch: true}
  source: measured
  us: 8.275
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 28.542
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 512, k: 7168}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 10.163
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 54.468
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 13.226
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 92.295
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 14.286
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 111.118
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 21.308
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, stream_k: 1, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 175.445
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 24.372
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 225.64
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 1.833
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.98
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.362
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 1.825
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 4.979
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.402
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 1.843
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.072
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.456
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 1.854
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.04
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.442
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.009
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.151
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.669
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, unroll: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 4}
  source: measured
  us: 2.146
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 5.391
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.971
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.33
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.33
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 6.135
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 7168, k: 256}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.902
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 5.608
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 7168, k: 2304}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 6.691
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.564
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 5.673
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 7168, k: 2304}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 6.704
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 4, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.808
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 6.382
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 7.123
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 7168, k: 256}
  config: {pipeline: specialized, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 3.255
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.436
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 7.196
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 112, warp_m: 8, stages: 8, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.659
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 8.588
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 9.58
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 4.834
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 14.049
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 15.426
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.753
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 25.861
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 28.663
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 9.322
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 40.517
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 44.01
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 12.877
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 49.534
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 55.154
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 15.794
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 70.872
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 88.107
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 20.71
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 103.52
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 117.968
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.45
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 5.488
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 7.685
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.5
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 5.722
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 8.421
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.935
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 5.935
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 8.165
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, split_k: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 4.48
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 4096}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 6.288
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 8.463
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 5.111
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 4096}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 7.418
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 9.58
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true}
  source: measured
  us: 5.723
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 9.222
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 13.734
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 1024, k: 4096}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.972
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 14.748
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 20.54
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.962
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 26.826
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 38.782
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 27.027
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 115.684
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 175.397
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 13.488
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 15.411
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 24.308
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 29.643
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 13.958
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 15.845
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 25.297
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true, prefetch: 4}
  source: measured
  us: 30.14
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 14.259
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 16.59
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 25.751
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 30.93
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 14.255
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 16.42
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 26.302
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 30.622
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 15.77
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 5, dependent_launch: true, prefetch: 4}
  source: measured
  us: 18.155
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 29.048
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 34.212
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 21.783
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 26.706
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 42.242
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 52.02
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 39.401
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 49.847
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 89.603
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 105.528
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 91.693
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 102.752
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 186.635
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 201.96
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 347.792
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 429.792
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 689.6
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, stream_k: 1, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 850.544
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 14.594
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 2,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 16.545
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 14.329
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 16.61
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 14.563
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 16.98
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 14.946
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 17.29
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 12288}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 16.89
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 14336}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 19.375
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 23.702
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 27.2
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 39.348
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 46.528
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 84.693
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 96.864
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 338.72
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 393.488
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, dependent_launch: true}
  source: measured
  us: 14.507
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true}
  source: measured
  us: 61.608
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, dependent_launch: true}
  source: measured
  us: 14.928
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 63.992
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_n: 160, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 15.522
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 65.636
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 14.89
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_n: 80, warp_m: 8, stages: 8, scheduler: pingpong, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 66.44
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 16.712
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 77.224
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 23.144
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 126.327
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 42.432
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 238.624
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 96.189
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, stream_k: 1, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 500.272
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 358.816
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, stream_k: 1, reduction_strategy: tree,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 1771.44
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 12.578
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, swap: true,
    split_k: 3, dependent_launch: true, prefetch: 4}
  source: measured
  us: 33.812
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 12.607
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 34.406
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 13.348
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 4}
  source: measured
  us: 35.322
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 13.339
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 35.514
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 14.981
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, stages: 6, unroll: 4, split_k: 2, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 41.776
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 160, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 21.207
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, split_k: 2, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 58.325
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 33.696
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 116.304
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 64.851
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 228.08
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 279.664
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 893.904
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 4.137
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 4.375
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 4.427
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.74
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.088
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_n: 160, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.988
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 12.086
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 19.964
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 75.037
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 4.33
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 2,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.616
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.925
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 5.254
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true}
  source: measured
  us: 5.838
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 2048, k: 4096}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.815
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 8.846
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 14.503
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 50.638
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 7.309
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 29.207
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 7.532
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 30.085
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 7.955
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 29.988
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 8.864
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 30.544
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, split_k: 3, dependent_launch: true, prefetch: 8}
  source: measured
  us: 10.504
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 5, dependent_launch: true, prefetch: 4}
  source: measured
  us: 33.339
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 13.255
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 49.794
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 21.702
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 117.444
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 33.522
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 199.368
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 150.976
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, stream_k: 1, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 785.296
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.405
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 15.283
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.611
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 15.345
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 5.872
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 16.011
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 6.03
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 8192, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 16.19
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.885
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 17.887
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 9.25
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 25.253
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 15.187
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 43.755
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 27.51
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 110.344
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 120.752
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 446.464
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 1536, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, split_k: 2, reduction_strategy: tree,
    dependent_launch: true}
  source: measured
  us: 49.555
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 576, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 4, stream_k: 1, dependent_launch: true,
    prefetch: 4, expand_in_loop: true}
  source: measured
  us: 25.354
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 3072, k: 1536, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 20.449
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 512, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 12.536
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 2048, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 57.162
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4608, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, dependent_launch: true, prefetch: 4}
  source: measured
  us: 121.212
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 2304, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, dependent_launch: true}
  source: measured
  us: 65.719
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 512, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 4, unroll: 4, stream_k: 1, dependent_launch: true,
    early_trigger: false, expand_in_loop: true}
  source: measured
  us: 22.872
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 256, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, scheduler: pingpong, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 11.702
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 1536, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, dependent_launch: true, early_trigger: false,
    expand_in_loop: true}
  source: measured
  us: 235.979
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 576, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, stages: 4, unroll: 4, stream_k: 1, dependent_launch: true,
    early_trigger: false, expand_in_loop: true}
  source: measured
  us: 86.482
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 3072, k: 1536, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 88.952
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 4096, k: 512, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 44.814
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 7168, k: 2048, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 294.184
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 4608, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 628.288
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 7168, k: 2304, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 318.144
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 512, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false, expand_in_loop: true}
  source: measured
  us: 76.355
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 7168, k: 256, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 44.196
  triton: 3.6.0
  kernel: gemm-2
