format: 1
op: grouped_gemm
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: fp8
entries:
- problem: {m: 8, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, swap: true, dependent_launch: true}
  source: measured
  us: 9.228
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8, n: 2048, k: 768, experts: 128, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 5, swap: true, dependent_launch: true}
  source: measured
  us: 5.174
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true, early_trigger: false}
  source: measured
  us: 30.279
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 14.088
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true,
    dependent_launch: true, early_trigger: false}
  source: measured
  us: 82.597
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 39.357
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, stages: 4, scheduler: pingpong, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 129.496
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 64.996
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, scheduler: pingpong, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 135.72
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 69.608
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 141.536
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_n: 128, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 73.92
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, scheduler: pingpong, dependent_launch: true, early_trigger: false}
  source: measured
  us: 150.16
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 128, warp_m: 8, stages: 6, unroll: 4, dependent_launch: true}
  source: measured
  us: 82.011
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 296.176
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 154.24
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 65536, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 507.488
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 65536, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 255.496
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, split_k: 3,
    dependent_launch: true}
  source: measured
  us: 11.625
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8, n: 7168, k: 256, experts: 256, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.741
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true}
  source: measured
  us: 34.064
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32, n: 7168, k: 256, experts: 256, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 6, unroll: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 18.456
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true, early_trigger: false}
  source: measured
  us: 121.0
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 60.16
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 256.224
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong,
    swap: true, dependent_launch: true}
  source: measured
  us: 133.272
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {tile_m: 16, tile_n: 128, tile_k: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true, pad_k: false}
  source: measured
  us: 294.624
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong,
    swap: true, dependent_launch: true}
  source: measured
  us: 155.872
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, stages: 4, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 319.504
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 175.912
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true}
  source: measured
  us: 340.8
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true}
  source: measured
  us: 198.36
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 421.952
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 160, warp_m: 12, dependent_launch: true, early_trigger: false}
  source: measured
  us: 349.088
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 65536, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 654.112
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 65536, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_n: 192, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 534.864
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, split_k: 3,
    dependent_launch: true}
  source: measured
  us: 11.796
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1, n: 7168, k: 2048, experts: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true}
  source: measured
  us: 5.734
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, swap: true,
    dependent_launch: true}
  source: measured
  us: 33.216
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, dependent_launch: true}
  source: measured
  us: 14.832
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 66.188
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 31.53
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 80.507
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true}
  source: measured
  us: 39.122
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 82.24
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 40.553
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 192, warp_tile_n: 128, stages: 4, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 92.4
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 80, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 44.909
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 112.752
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 51.075
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 315.952
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 132.068
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 576.224
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 239.008
  triton: 3.6.0
  kernel: grouped-2
