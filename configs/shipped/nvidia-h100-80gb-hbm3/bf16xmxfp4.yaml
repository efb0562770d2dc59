format: 1
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: bf16xmxfp4
entries:
- problem: {m: 1, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 5.467
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, split_k: 4,
    dependent_launch: true, fragments: true}
  source: measured
  us: 7.591
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 5.571
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 2, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 7.617
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 6.015
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 2, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 8.154
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 7.035
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 9.264
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 8.743
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 11.306
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 11.056
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 16.959
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 112, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 16.356
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 24.618
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 24.767
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 45.798
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 85.849
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 171.472
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 8,
    dependent_launch: true, fragments: true}
  source: measured
  us: 4.544
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 6.647
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, split_k: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 12.952
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 8,
    dependent_launch: true, fragments: true}
  source: measured
  us: 4.677
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 6.414
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 5, swap: true, split_k: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 13.311
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, dependent_launch: true,
    fragments: true}
  source: measured
  us: 5.08
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 7.099
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, fragments: true}
  source: measured
  us: 14.184
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 5.544
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 8.842
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 16.636
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 4, blocks_per_sm: 2, dependent_launch: true,
    fragments: true}
  source: measured
  us: 6.956
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 10.819
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, stream_k: 1,
    dependent_launch: true, fragments: true}
  source: measured
  us: 22.306
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 8.552
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 14.172
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 33.549
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 11.051
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 23.049
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 65.101
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 14.261
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 43.984
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 127.221
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, tile_k: 64, warp_m: 1, warp_n: 8, stages: 5, swap: true,
    dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 43.721
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 177.488
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 498.816
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 12.741
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 12.491
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 13.435
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 4, blocks_per_sm: 2, dependent_launch: true,
    fragments: true}
  source: measured
  us: 17.203
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 22.611
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, fragments: true}
  source: measured
  us: 37.187
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 65.184
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 123.067
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 493.008
  triton: 3.6.0
  kernel: 42d026656cbf
