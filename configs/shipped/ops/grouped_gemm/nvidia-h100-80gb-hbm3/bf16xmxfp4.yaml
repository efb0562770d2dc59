format: 1
op: grouped_gemm
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: bf16xmxfp4
entries:
- problem: {m: 4, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true,
    is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 16.23
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, split_k: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 10.744
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true,
    is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 56.485
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 28.551
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 151.392
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 74.132
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 256, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 345.872
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 256, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 8, stages: 5, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 172.136
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 400.192
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 8, stages: 5, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 202.448
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 2048, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 458.608
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 2048, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 252.568
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 48, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 4, swap: true,
    dependent_launch: true, fragments: true}
  source: measured
  us: 715.52
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 48, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 4, swap: true,
    dependent_launch: true, fragments: true}
  source: measured
  us: 269.44
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16384, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 1175.984
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16384, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 552.672
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 2170.528
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 1007.488
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true,
    is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 16.333
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, split_k: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 10.664
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 8, scheduler: pingpong, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 50.885
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 25.478
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 96.9
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_k: 256, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 48.263
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 256, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 113.328
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 256, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 55.749
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 120.933
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 59.686
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 2048, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 80, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 178.576
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 2048, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 80, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 91.2
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 306.984
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 129.608
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16384, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 176, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 992.464
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16384, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 465.072
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 32, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 1866.24
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 2880, k: 2880, prepared: true, bias: true, experts: 32, top_k: 4}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 837.408
  triton: 3.6.0
  kernel: grouped-2
