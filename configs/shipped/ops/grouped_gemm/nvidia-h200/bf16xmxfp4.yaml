format: 1
op: grouped_gemm
gpu: {name: NVIDIA H200, arch: sm_90, sms: 132, memory_gib: 139, l2_mib: 60}
dtype: bf16xmxfp4
entries:
- problem: {m: 4, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true,
    is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 15.824
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, split_k: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 10.043
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true,
    is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 55.29
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 27.699
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 146.955
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 70.022
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 256, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 334.848
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 256, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 160.648
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 419.216
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 211.2
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 2048, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 459.536
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 2048, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 4, swap: true,
    dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 231.296
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 48, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 4, swap: true,
    dependent_launch: true, fragments: true}
  source: measured
  us: 607.872
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 48, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 4, swap: true,
    dependent_launch: true, fragments: true}
  source: measured
  us: 304.608
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16384, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 1249.408
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16384, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 576.768
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 2189.344
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 1041.376
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true,
    is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 15.838
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, split_k: 2,
    reduction_strategy: tree, dependent_launch: true, fragments: true}
  source: measured
  us: 10.061
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 8, scheduler: pingpong, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 50.838
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 25.334
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 93.789
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 48.048
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 256, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 108.608
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 256, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 55.116
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 123.132
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 57.195
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 2048, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 80, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 183.296
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 2048, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 80, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 96.841
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 312.656
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 126.708
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16384, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 176, tile_n: 192, warp_m: 1, warp_n: 12, warp_tile_n: 128, swap: true,
    dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 1017.504
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16384, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 445.2
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 176, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 1919.008
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 887.616
  triton: 3.6.0
  kernel: grouped-2
