format: 1
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: fp8
entries:
- problem: {m: 1, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.865
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.933
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.966
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 7.049
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 7.179
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 7.502
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 7.682
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, prefetch: 12}
  source: measured
  us: 7.731
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 8.274
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 3,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 9.39
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 9.98
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 2112, k: 7168}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.239
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 15.273
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 27.547
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 33.438
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 53.888
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 65.261
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 102.937
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.89
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.873
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.899
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.959
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.956
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 3.126
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 3.239
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 3072, k: 1536}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.45
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.535
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.227
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 4.209
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 4.812
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.458
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 9.845
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 5, dependent_launch: true}
  source: measured
  us: 14.43
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 17.555
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 24.462
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 32.099
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 2.103
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 2.127
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 2.096
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 2.12
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 2.171
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 2.278
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.327
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 2.656
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 3.075
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 4, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 2.831
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.819
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 3.731
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 128, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.101
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 7.098
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 256, tile_n: 96, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 10.083
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 11.736
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 15.531
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 19.972
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.803
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 12.083
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 8,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.813
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 12.038
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 8,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.855
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 12.195
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 8,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.863
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 12.237
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 3.818
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 12.317
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.718
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 13.276
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 8,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 4.655
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 13.294
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 12}
  source: measured
  us: 5.815
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 13.772
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, split_k: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.652
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 13.455
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 5.133
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 14.991
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.458
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 14.846
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 6.577
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 144, warp_tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 18.477
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 8.877
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 28.713
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 512, k: 7168}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 11.082
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 55.102
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 13.143
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 88.825
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 15.543
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 104.908
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 23.114
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, stream_k: 1, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 178.133
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 24.137
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 233.896
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 1.984
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 5.758
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.354
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 1.985
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 5.731
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.392
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 2.001
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 5.865
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.467
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 2.01
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 5.873
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 8, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.554
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 2.103
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 5.939
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 6.659
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 2.32
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.16
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 24, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.857
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, unroll: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.816
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 6.391
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 7.011
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.449
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 7.403
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 48, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 7.467
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.416
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 6.505
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 7.431
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, dependent_launch: true, prefetch: 8}
  source: measured
  us: 2.954
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 7.247
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 96, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 8.243
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 8}
  source: measured
  us: 3.086
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 7.385
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, dependent_launch: true, prefetch: 8}
  source: measured
  us: 8.331
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 112, warp_m: 8, stages: 8, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.823
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 9.493
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.523
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 5.121
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 14.452
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 15.998
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 7.332
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 26.374
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 29.345
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4,
    dependent_launch: true}
  source: measured
  us: 9.895
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 40.421
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1536, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 43.406
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 12.529
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 49.179
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 2048, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 54.927
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 18.301
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 70.077
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 3072, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 92.547
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4,
    dependent_launch: true}
  source: measured
  us: 23.072
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 101.444
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 111.976
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.562
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.609
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 9.286
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, prefetch: 12}
  source: measured
  us: 3.569
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.777
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 9.626
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 4.028
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.964
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 9.984
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 6, unroll: 4, split_k: 3, blocks_per_sm: 2, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 4.638
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 4096}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 7.314
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 10.306
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 5.135
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 4096}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 8.83
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 48, warp_m: 8, stages: 8, dependent_launch: true, prefetch: 4}
  source: measured
  us: 11.441
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true}
  source: measured
  us: 5.873
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.046
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 13.738
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 1024, k: 4096}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 7.81
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 15.913
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 20.918
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 9.868
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 26.765
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 39.635
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 26.332
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 110.784
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 163.707
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true, prefetch: 8}
  source: measured
  us: 17.628
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 20.159
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 32.952
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 48, tile_n: 128, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong,
    unroll: 4, swap: true, dependent_launch: true, prefetch: 8}
  source: measured
  us: 39.314
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true, prefetch: 4}
  source: measured
  us: 18.179
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 20.808
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 34.304
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 40.366
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 18.319
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 21.099
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 34.918
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 40.571
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 18.642
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 21.583
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 35.624
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 41.488
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 20.039
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 23.459
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 38.686
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 45.373
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 23.684
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 28.353
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 44.917
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 54.513
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 40.06
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 49.262
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 86.003
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 110.472
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 84.365
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 110.044
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 164.71
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 203.912
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 355.584
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 414.448
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 698.064
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, stream_k: 1, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 821.52
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 18.561
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 20.871
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, prefetch: 8}
  source: measured
  us: 18.88
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 21.428
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 19.293
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 21.903
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 19.29
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 21.775
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 12288}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 20.764
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 4096, k: 14336}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 23.371
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 24.695
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 28.428
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 39.5
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 45.144
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 79.136
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 97.076
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 332.848
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 375.536
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 18.83
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 86.363
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 19.377
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 88.811
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_n: 160, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 19.317
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_n: 224, dependent_launch: true, prefetch: 4}
  source: measured
  us: 90.107
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 19.485
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_n: 144, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 90.811
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 20.858
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 95.84
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 26.475
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 126.784
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 42.697
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 241.528
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 89.373
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 452.16
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 348.8
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 1674.304
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 15.194
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 44.584
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 15.567
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 45.003
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 16.042
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 45.809
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 16.162
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_n: 48, stages: 8, dependent_launch: true, prefetch: 8}
  source: measured
  us: 46.359
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 17.357
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 49.405
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 160, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 22.379
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, split_k: 2, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 61.737
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 34.196
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 116.114
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 65.245
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 211.312
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 272.56
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 837.424
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 4.664
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 4.719
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 5.068
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 5.262
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 48, warp_m: 8, stages: 8, dependent_launch: true, prefetch: 4}
  source: measured
  us: 6.354
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_n: 160, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 7.993
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 10.583
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 19.929
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 5120, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 68.488
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 4.822
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 5.009
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 5.421
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 5.466
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 12, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.271
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 2048, k: 4096}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 7.046
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 9.643
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 15.4
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 2048, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 52.558
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 3,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 8.876
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, unroll: 4, swap: true,
    dependent_launch: true, prefetch: 4}
  source: measured
  us: 39.298
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 3,
    dependent_launch: true, prefetch: 8}
  source: measured
  us: 9.114
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 39.977
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, split_k: 3,
    dependent_launch: true, prefetch: 12}
  source: measured
  us: 9.435
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 40.117
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 10.04
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, prefetch: 4}
  source: measured
  us: 40.464
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 48, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 11.509
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 42.803
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 15.038
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 52.072
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 21.057
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 104.968
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 33.259
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 208.376
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 147.685
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 801.2
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.463
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 20.485
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 6.668
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 16, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 20.326
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 48, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 7.091
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 32, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 20.999
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 7.206
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 64, n: 8192, k: 7168}
  config: {pipeline: specialized, stages: 12, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 21.289
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 8.227
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 128, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 22.663
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, dependent_launch: true, prefetch: 4}
  source: measured
  us: 10.455
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 256, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 27.257
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 15.252
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 512, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 44.034
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 8}
  source: measured
  us: 27.968
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 103.372
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true, prefetch: 12}
  source: measured
  us: 122.536
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 4096, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 445.52
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 1536, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, dependent_launch: true, early_trigger: false,
    expand_in_loop: true}
  source: measured
  us: 51.483
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 576, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_n: 144, stages: 4, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    early_trigger: false, expand_in_loop: true}
  source: measured
  us: 25.834
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 3072, k: 1536, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 5, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 21.837
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4096, k: 512, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, tile_k: 64, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 14.109
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 2048, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, tile_k: 64, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 62.408
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 4608, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, dependent_launch: true, early_trigger: false,
    expand_in_loop: true}
  source: measured
  us: 136.416
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 2304, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, tile_k: 64, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 69.536
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 512, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_n: 128, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    early_trigger: false, expand_in_loop: true}
  source: measured
  us: 24.096
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 1024, n: 7168, k: 256, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, scheduler: pingpong, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 12.972
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 1536, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, dependent_launch: true, early_trigger: false,
    expand_in_loop: true}
  source: measured
  us: 233.968
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 576, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, unroll: 4, stream_k: 1, dependent_launch: true,
    early_trigger: false, expand_in_loop: true}
  source: measured
  us: 89.237
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 3072, k: 1536, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 95.648
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 4096, k: 512, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 47.612
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 7168, k: 2048, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, tile_k: 64, warp_m: 8, unroll: 4, dependent_launch: true,
    prefetch: 8}
  source: measured
  us: 300.144
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 4608, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, tile_k: 64, warp_m: 8, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 701.52
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 7168, k: 2304, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true,
    prefetch: 4}
  source: measured
  us: 327.664
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 512, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false, expand_in_loop: true}
  source: measured
  us: 76.264
  triton: 3.6.0
  kernel: gemm-2
- problem: {m: 6144, n: 7168, k: 256, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    prefetch: 12}
  source: measured
  us: 47.195
  triton: 3.6.0
  kernel: gemm-2
