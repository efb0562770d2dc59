format: 1
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: fp8
entries:
- problem: {m: 1, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.544
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true}
  source: measured
  us: 7.634
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.657
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.757
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true}
  source: measured
  us: 7.848
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 8.22
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true}
  source: measured
  us: 8.369
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 8.754
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 8.85
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 9.618
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 2112, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 9.967
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 2112, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 11.826
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 15.27
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 27.369
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 33.56
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 54.012
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 66.352
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 96.565
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.464
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.499
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.529
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.585
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.695
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.654
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.71
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.946
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.923
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 4.639
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 4.192
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 5.012
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.404
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 9.964
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 5, dependent_launch: true}
  source: measured
  us: 14.122
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 17.578
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 25.377
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 32.691
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.403
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.414
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 2.438
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.506
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.555
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.585
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.594
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.924
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 16, stages: 5, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.828
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 4, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 3.029
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 32, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 3.002
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 3.718
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 128, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 4.851
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.82
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 256, tile_n: 96, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.983
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 11.81
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 14.844
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 19.933
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 8, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 4.474
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 13.022
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 8, dependent_launch: true}
  source: measured
  us: 4.471
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 13.048
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 8, dependent_launch: true}
  source: measured
  us: 4.506
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 13.04
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 8, dependent_launch: true}
  source: measured
  us: 4.465
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 13.08
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, split_k: 8,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 4.541
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 13.346
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8, dependent_launch: true}
  source: measured
  us: 4.639
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 13.641
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 6,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 4.678
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 13.567
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 5.232
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 4608, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 14.164
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 16, stages: 8, unroll: 4, split_k: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.027
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 48, stages: 8, dependent_launch: true}
  source: measured
  us: 14.039
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 5.363
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 15.604
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.259
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 15.259
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 6.778
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 144, warp_tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 18.317
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 512, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 8.941
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, stages: 6, dependent_launch: true, early_trigger: false}
  source: measured
  us: 28.661
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 512, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 11.493
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 55.185
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 14.094
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 80.427
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 15.186
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 98.708
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 23.017
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 153.269
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 23.716
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 194.656
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.224
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.401
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.096
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.252
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 6.439
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 7.164
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.282
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.511
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.22
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.295
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.514
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 7.325
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.375
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.673
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.403
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.46
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 6.836
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 7.611
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.446
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.962
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 7.729
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.873
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 7168, k: 2048}
  config: {pipeline: specialized, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 7.258
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 7168, k: 2304}
  config: {pipeline: specialized, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 8.178
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 32, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.695
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_n: 32, stages: 6, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 7.348
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_n: 32, stages: 6, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 8.152
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 112, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.024
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 8.155
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 8.954
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 32, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.146
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.191
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 9.15
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 112, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.833
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, dependent_launch: true, early_trigger: false}
  source: measured
  us: 9.558
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, dependent_launch: true, early_trigger: false}
  source: measured
  us: 10.614
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 160, warp_m: 8, stages: 5, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 4.945
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 15.005
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 16.335
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 5, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 7.956
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 26.892
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 30.962
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 5, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 10.364
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 192, tile_n: 112, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 41.077
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 192, tile_n: 112, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 44.136
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 12.588
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 50.012
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 55.255
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 5, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 19.134
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 71.096
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 78.659
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 23.479
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, dependent_launch: true}
  source: measured
  us: 95.924
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, dependent_launch: true}
  source: measured
  us: 106.988
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 4.251
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.598
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 9.873
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 4.267
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 7.897
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 10.193
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 4.346
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 8.048
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 10.551
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true}
  source: measured
  us: 4.904
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 8.35
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 10.889
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.369
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 4096}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 9.145
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 48, warp_m: 8, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 11.83
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.905
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 10.33
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 13.972
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 1024, k: 4096}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 7.296
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 14.65
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 21.184
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 9.432
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 27.282
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 39.256
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 27.59
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 104.6
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 152.667
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 18.117
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 20.54
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 33.674
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 40.023
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 18.397
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 21.192
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 34.896
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 48, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true}
  source: measured
  us: 41.102
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 18.902
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, unroll: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 21.628
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 35.616
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true}
  source: measured
  us: 41.422
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 19.327
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 22.242
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 36.524
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_n: 112, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 42.288
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 48, warp_m: 8, stages: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 20.687
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 23.976
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 39.106
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 45.237
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 23.822
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 28.188
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 44.798
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 54.272
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 39.993
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 50.724
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 79.123
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 94.076
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 78.371
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 91.66
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 151.552
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 183.072
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 302.832
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 371.824
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 609.232
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 702.896
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 19.412
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 22.089
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 19.591
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 22.233
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 20.275
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 22.874
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_n: 32, stages: 8, dependent_launch: true}
  source: measured
  us: 20.724
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_n: 32, stages: 8, dependent_launch: true}
  source: measured
  us: 23.276
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 12288}
  config: {pipeline: specialized, stages: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 22.297
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 14336}
  config: {pipeline: specialized, stages: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 25.087
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 24.777
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 28.18
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 39.26
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 44.41
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 75.613
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 88.808
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 300.864
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true}
  source: measured
  us: 349.104
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 18.869
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 85.787
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 19.375
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 88.8
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 19.785
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 90.405
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_n: 80, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 20.047
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_n: 80, warp_m: 8, stages: 8, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 91.904
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, warp_m: 8, stages: 6, dependent_launch: true}
  source: measured
  us: 21.442
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_n: 112, warp_m: 8, stages: 8, scheduler: pingpong, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 96.539
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 24.882
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 115.629
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 42.999
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 208.536
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 80.397
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 390.56
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, dependent_launch: true}
  source: measured
  us: 320.064
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 1733.008
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 15.553
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, dependent_launch: true}
  source: measured
  us: 45.061
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 15.963
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 45.341
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 16.445
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 46.7
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 16.712
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 47.241
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 80, stages: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 17.934
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_n: 80, stages: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 49.647
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 22.232
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, split_k: 2, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 61.248
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 34.135
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 101.934
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 66.787
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 198.792
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 253.224
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, dependent_launch: true}
  source: measured
  us: 776.56
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 9.478
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 39.488
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, dependent_launch: true}
  source: measured
  us: 9.767
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 40.082
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 10.224
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 40.912
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 48, stages: 8, split_k: 2, reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 10.973
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 41.605
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 12.078
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_n: 112, stages: 4, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 43.624
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 14.363
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 51.635
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 21.038
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 96.576
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 33.813
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 175.784
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 128.139
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 694.0
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 7.094
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 20.491
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 7.366
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 20.943
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 7.567
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 21.343
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_n: 32, stages: 6, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 7.88
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 8192, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 21.943
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.935
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 23.273
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, dependent_launch: true, early_trigger: false}
  source: measured
  us: 10.486
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, dependent_launch: true, early_trigger: false}
  source: measured
  us: 26.923
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 16.129
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 48.434
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, dependent_launch: true}
  source: measured
  us: 28.75
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 87.544
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 109.828
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 349.552
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 1536, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, split_k: 2, reduction_strategy: tree,
    dependent_launch: true}
  source: measured
  us: 63.488
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 576, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_n: 144, tile_k: 64, warp_tile_n: 128, stages: 5, unroll: 4, split_k: 2, reduction_strategy: tree,
    dependent_launch: true}
  source: measured
  us: 37.281
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 3072, k: 1536, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, warp_tile_n: 128, stages: 4,
    unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 25.537
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 512, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, tile_k: 64, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 16.572
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 2048, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, tile_k: 64, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 69.274
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4608, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, tile_k: 64, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 157.259
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 2304, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, tile_k: 64, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 77.822
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 512, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_n: 128, tile_k: 64, stages: 5, unroll: 4, split_k: 2, reduction_strategy: tree,
    dependent_launch: true}
  source: measured
  us: 35.938
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 256, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 16.103
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 1536, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 250.68
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 576, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 144, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 135.406
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 3072, k: 1536, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, dependent_launch: true}
  source: measured
  us: 107.076
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 4096, k: 512, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 54.29
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 7168, k: 2048, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 160, tile_k: 64, warp_m: 12, dependent_launch: true, early_trigger: false}
  source: measured
  us: 286.536
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 4608, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, tile_k: 64, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 660.72
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 7168, k: 2304, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 160, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 324.672
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 512, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, dependent_launch: true, early_trigger: false}
  source: measured
  us: 133.333
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 7168, k: 256, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 51.484
  triton: 3.6.0
  kernel: 42d026656cbf
