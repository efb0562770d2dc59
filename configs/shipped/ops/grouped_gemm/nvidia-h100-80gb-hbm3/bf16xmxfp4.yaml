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
  us: 16.455
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 6, swap: true, split_k: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 10.57
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 16, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true,
    is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 56.237
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 16, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 29.169
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 64, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 151.416
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 64, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 74.72
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 256, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 341.776
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 256, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 171.664
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 512, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, stages: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true, fragments: true}
  source: measured
  us: 398.416
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 512, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true}
  source: measured
  us: 202.584
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 2048, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 8, swap: true, blocks_per_sm: 2,
    dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 457.344
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 2048, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 32, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 4, swap: true,
    dependent_launch: true, fragments: true}
  source: measured
  us: 229.072
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4096, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 48, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 4, swap: true,
    dependent_launch: true, fragments: true, early_trigger: false}
  source: measured
  us: 585.344
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4096, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 48, tile_n: 192, tile_k: 256, warp_m: 1, warp_n: 12, stages: 4, swap: true,
    dependent_launch: true, fragments: true}
  source: measured
  us: 293.824
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 16384, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 144, tile_n: 256, warp_m: 1, warp_n: 8, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 1085.616
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 16384, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 484.816
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32768, n: 5760, k: 2880, prepared: true, bias: true, activation: gpt_oss, experts: 128, top_k: 4,
    gathers: true}
  config: {pipeline: specialized, tile_m: 160, tile_n: 192, warp_m: 1, warp_n: 12, stages: 4, swap: true, dependent_launch: true,
    fragments: true}
  source: measured
  us: 2231.632
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32768, n: 2880, k: 2880, prepared: true, bias: true, experts: 128, top_k: 4}
  config: {pipeline: specialized, tile_m: 144, tile_n: 192, warp_m: 1, warp_n: 12, swap: true, dependent_launch: true,
    fragments: true, early_trigger: false}
  source: measured
  us: 895.12
  triton: 3.6.0
  kernel: grouped-1
