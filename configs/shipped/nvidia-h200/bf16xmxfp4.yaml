format: 1
gpu: {name: NVIDIA H200, arch: sm_90, sms: 132, memory_gib: 139, l2_mib: 60}
dtype: bf16xmxfp4
entries:
- problem: {m: 1, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 5.446
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, split_k: 4,
    dependent_launch: true, fragments: true}
  source: measured
  us: 7.194
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 5.43
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, split_k: 4,
    dependent_launch: true, fragments: true}
  source: measured
  us: 7.308
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 5.956
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 4, swap: true, stream_k: 1, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 8.117
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, dependent_launch: true,
    fragments: true}
  source: measured
  us: 7.126
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 9.29
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 8.734
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 11.205
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 11.031
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 17.155
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 112, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 16.272
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 24.372
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 24.299
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 49.723
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 2880, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 85.976
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 5760, k: 2880, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 169.712
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8,
    dependent_launch: true, fragments: true}
  source: measured
  us: 4.354
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 6.399
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, split_k: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 12.222
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 8,
    dependent_launch: true, fragments: true}
  source: measured
  us: 4.393
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 6.237
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, split_k: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 12.327
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 8, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 4.98
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 6.885
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 5, swap: true,
    split_k: 2, reduction_strategy: tree, dependent_launch: true, fragments: true}
  source: measured
  us: 13.26
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 5.509
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 8.746
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 16.149
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 4, dependent_launch: true,
    fragments: true}
  source: measured
  us: 6.873
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 10.8
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, stream_k: 1,
    dependent_launch: true, fragments: true}
  source: measured
  us: 22.25
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_k: 256, warp_m: 1, warp_n: 4, stages: 4, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 8.661
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 14.452
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 33.331
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 10.716
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 23.068
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 64.861
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 14.678
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 256, tile_n: 128, tile_k: 64, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    dependent_launch: true, fragments: true}
  source: measured
  us: 44.242
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 129.451
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 1024, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 43.804
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 169.173
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 12288, k: 4096, prepared: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 504.464
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 12.548
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 16, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 11.951
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 32, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 32, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 4, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 13.206
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 64, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, warp_m: 1, warp_n: 4, stages: 5, swap: true, split_k: 4, blocks_per_sm: 2, dependent_launch: true,
    fragments: true}
  source: measured
  us: 16.884
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 128, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, split_k: 2, reduction_strategy: tree,
    dependent_launch: true, fragments: true}
  source: measured
  us: 22.517
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 256, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, fragments: true}
  source: measured
  us: 37.318
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 512, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 65.571
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 1024, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 124.853
  triton: 3.6.0
  kernel: 42d026656cbf
- problem: {m: 4096, n: 4096, k: 12288, prepared: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 495.376
  triton: 3.6.0
  kernel: 42d026656cbf
