format: 1
gpu: {name: NVIDIA H200, arch: sm_90, sms: 132, memory_gib: 139, l2_mib: 60}
dtype: fp8
entries:
- problem: {m: 1, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true}
  source: measured
  us: 6.259
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 6.212
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, dependent_launch: true}
  source: measured
  us: 6.283
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 6.389
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 6.43
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 6.821
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 6.9
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 8.04
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 2112, k: 7168}
  config: {pipeline: specialized, stages: 8, split_k: 3, dependent_launch: true}
  source: measured
  us: 8.004
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 8.667
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 2112, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, split_k: 2, dependent_launch: true}
  source: measured
  us: 9.042
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 2112, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 11.147
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 15.377
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 27.496
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 34.347
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 57.38
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 67.773
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 2112, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 96.316
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.28
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.3
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.343
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 3.376
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.457
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.471
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 3.582
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.928
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.78
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 4.348
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.97
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 4.59
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.163
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 9.621
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 14.492
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 17.27
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 24.788
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 3072, k: 1536}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 33.157
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.223
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.225
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.271
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 2.272
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 2.338
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.402
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.446
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 2.603
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.7
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 2.952
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 32, stages: 8, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.939
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 512}
  config: {pipeline: specialized, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 3.86
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 512}
  config: {pipeline: specialized, tile_n: 128, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.023
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 7.044
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 9.11
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 11.437
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 14.46
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 512}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true}
  source: measured
  us: 19.753
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 8, dependent_launch: true}
  source: measured
  us: 4.285
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 10.441
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 8,
    dependent_launch: true}
  source: measured
  us: 4.293
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 10.327
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 8,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 4.288
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 10.437
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 8, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 4.313
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 10.468
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, swap: true, split_k: 8, dependent_launch: true}
  source: measured
  us: 4.317
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 10.64
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 4.478
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 11.109
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 4.507
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 11.594
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 4.677
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 12.161
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 4.942
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 11.824
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 5.686
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 13.866
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 4, dependent_launch: true}
  source: measured
  us: 5.302
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 13.224
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 2, dependent_launch: true}
  source: measured
  us: 6.62
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_n: 144, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 17.918
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 512, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, split_k: 2, dependent_launch: true}
  source: measured
  us: 8.257
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 28.935
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 10.525
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 55.88
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 13.006
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 192, tile_n: 96, warp_m: 12, stages: 5, dependent_launch: true}
  source: measured
  us: 82.059
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 512, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 14.123
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 98.756
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 22.019
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 155.456
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 512, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 24.004
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4608, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 196.672
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.037
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.172
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.665
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.074
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.221
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.679
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.091
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.231
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.731
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 2.118
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.265
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 8, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.764
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 2.132
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.335
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.846
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.319
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.477
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 24, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.055
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 5, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.679
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.512
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.12
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 7168, k: 256}
  config: {pipeline: specialized, unroll: 4, dependent_launch: true}
  source: measured
  us: 2.599
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.832
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 48, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.479
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 32, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.58
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 7168, k: 2048}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 5.937
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 7168, k: 2304}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.713
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 112, stages: 4, dependent_launch: true}
  source: measured
  us: 2.889
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 96, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.623
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 96, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_n: 128, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.431
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 7168, k: 256}
  config: {pipeline: specialized, stages: 6, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 2.961
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.793
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 7.613
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 112, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 3.581
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.569
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 9.531
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 112, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.015
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 15.409
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 16.042
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 5, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 7.129
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 27.153
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 34.041
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 224, warp_m: 8, stages: 5, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 10.082
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 192, tile_n: 112, warp_m: 12, stages: 5, dependent_launch: true}
  source: measured
  us: 40.023
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1536, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 43.664
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 7168, k: 256}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, stages: 4, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 13.832
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 50.584
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 2048, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 58.132
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 17.466
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 71.811
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 3072, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 79.73
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 7168, k: 256}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 21.476
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 7168, k: 2048}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 96.312
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 7168, k: 2304}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 107.604
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 4.026
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 6.515
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 7.798
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 4.105
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 6.758
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 8.132
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 4.209
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 6.994
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 8.45
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 4,
    dependent_launch: true}
  source: measured
  us: 4.765
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 7.306
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.625
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 5.52
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 4096}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.06
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 9.824
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 32, stages: 8, unroll: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.965
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 9.513
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 12.838
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 1024, k: 4096}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 7.457
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 14.585
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 20.957
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 8.918
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 28.409
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 39.949
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 1024, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 27.97
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 105.593
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 6144, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 158.853
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 13.204
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 15.558
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 24.292
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 29.538
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 13.672
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 15.465
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true}
  source: measured
  us: 25.048
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 16, tile_n: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 29.301
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 13.959
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 15.742
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true}
  source: measured
  us: 25.74
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_n: 224, dependent_launch: true}
  source: measured
  us: 30.603
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 14.392
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 16.428
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_n: 96, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 26.324
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 30.622
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, dependent_launch: true}
  source: measured
  us: 15.703
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 18.04
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4,
    dependent_launch: true}
  source: measured
  us: 28.846
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 33.869
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 21.741
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 26.848
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 42.055
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 52.643
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 40.009
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 51.58
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 79.062
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 95.508
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 77.603
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 97.436
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 154.469
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 203.6
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 12288, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 325.408
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 14336, k: 4096}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 369.744
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 24576, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, stream_k: 2,
    dependent_launch: true}
  source: measured
  us: 676.56
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 28672, k: 4096}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, stream_k: 1,
    reduction_strategy: tree, dependent_launch: true, early_trigger: false}
  source: measured
  us: 746.464
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 14.49
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    dependent_launch: true}
  source: measured
  us: 16.459
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 2, reduction_strategy: tree,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 14.578
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 16.543
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    dependent_launch: true}
  source: measured
  us: 15.065
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true}
  source: measured
  us: 17.057
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 12288}
  config: {pipeline: specialized, stages: 8, unroll: 4, split_k: 2, dependent_launch: true}
  source: measured
  us: 16.104
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 14336}
  config: {pipeline: specialized, stages: 8, unroll: 4, split_k: 2, dependent_launch: true}
  source: measured
  us: 18.113
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree,
    dependent_launch: true}
  source: measured
  us: 18.423
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, warp_m: 8, stages: 8, split_k: 2, dependent_launch: true}
  source: measured
  us: 21.079
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 23.132
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 26.772
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 38.955
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 45.125
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 77.433
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 90.424
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 12288}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 311.072
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 14336}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 363.568
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, dependent_launch: true}
  source: measured
  us: 14.294
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 61.259
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, dependent_launch: true}
  source: measured
  us: 14.637
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 63.643
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 15.418
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 64.768
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 14.95
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_n: 80, warp_m: 8, stages: 8, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 65.813
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_n: 160, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 16.866
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 208, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 72.981
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 23.452
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 111.642
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 43.232
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 207.16
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 85.453
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 392.832
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 10240, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 331.12
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 51200, k: 5120}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 1766.704
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 12.554
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 33.219
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 12.649
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 33.696
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 13.353
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 3,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 34.307
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 48, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 13.737
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 5120, k: 25600}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, stream_k: 1, dependent_launch: true}
  source: measured
  us: 38.037
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 15.187
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, warp_m: 8, stages: 6, split_k: 2, dependent_launch: true}
  source: measured
  us: 39.981
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_n: 160, warp_tile_n: 128, stages: 6, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 21.007
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, split_k: 2, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 58.653
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 34.544
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 103.152
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, stages: 5, dependent_launch: true, early_trigger: false}
  source: measured
  us: 67.597
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 212.096
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 5120, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 282.76
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 5120, k: 25600}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 828.384
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.604
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 28.782
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 7.805
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 29.467
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, split_k: 3,
    dependent_launch: true}
  source: measured
  us: 8.319
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 29.531
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 2560, k: 8192}
  config: {pipeline: specialized, stages: 8, unroll: 4, split_k: 3, dependent_launch: true}
  source: measured
  us: 9.184
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_n: 112, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 30.24
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, split_k: 2, reduction_strategy: tree, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 10.682
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, stages: 5, dependent_launch: true}
  source: measured
  us: 32.856
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 80, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 13.929
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 51.16
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 5, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 21.521
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 224, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 98.348
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 35.121
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 179.184
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 2560, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 129.963
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 14336, k: 8192}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 711.392
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.601
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 15.021
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.745
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 15.381
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 5.918
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 15.614
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 8192, k: 2048}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 6.385
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 8192, k: 7168}
  config: {pipeline: specialized, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 16.254
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 7.173
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 17.633
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, dependent_launch: true}
  source: measured
  us: 9.137
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 24.719
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 15.818
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 46.361
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 28.739
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 5, unroll: 4, dependent_launch: true}
  source: measured
  us: 96.14
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 8192, k: 2048}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 110.728
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 8192, k: 7168}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 358.944
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 1536, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, tile_k: 64, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 56.241
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 576, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_n: 96, stages: 5, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 33.22
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 3072, k: 1536, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, warp_tile_n: 128, stages: 5,
    unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 24.847
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 512, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, tile_k: 64, warp_m: 8, stages: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 16.058
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 2048, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 64.794
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4608, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 144, warp_m: 8, dependent_launch: true}
  source: measured
  us: 134.348
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 2304, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 160, tile_k: 64, warp_m: 8, warp_tile_n: 128, stages: 5,
    unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 73.611
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 512, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_n: 128, tile_k: 64, stages: 6, unroll: 4, split_k: 2, reduction_strategy: tree,
    dependent_launch: true}
  source: measured
  us: 31.14
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 7168, k: 256, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 112, warp_m: 8, scheduler: pingpong, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 16.114
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 1536, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, warp_tile_n: 128, stages: 5,
    unroll: 4, dependent_launch: true}
  source: measured
  us: 229.488
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 576, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 144, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 127.84
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 3072, k: 1536, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 96.204
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 4096, k: 512, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 49.541
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 7168, k: 2048, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 267.92
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 4608, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 610.576
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 7168, k: 2304, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 303.328
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 512, k: 7168, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, tile_k: 64, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 113.117
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 6144, n: 7168, k: 256, fnuz: true, layout: cc, exact: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, tile_k: 64, warp_m: 8, stages: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 50.315
  triton: 3.6.0
  kernel: 42d026656cbf
