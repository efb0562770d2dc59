format: 1
op: grouped_gemm
gpu: {name: NVIDIA H100 80GB HBM3, arch: sm_90, sms: 132, memory_gib: 79, l2_mib: 50}
dtype: fp8
entries:
- problem: {m: 8, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 9.577
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8, n: 2048, k: 768, experts: 128, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 5, swap: true, dependent_launch: true}
  source: measured
  us: 5.19
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 30.148
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 14.035
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 128, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true, early_trigger: false}
  source: measured
  us: 82.661
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 128, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 39.379
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 512, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, stages: 4, scheduler: pingpong, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 129.304
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 512, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 65.284
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 1024, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, dependent_launch: true}
  source: measured
  us: 135.616
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 1024, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 69.52
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4096, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, dependent_launch: true}
  source: measured
  us: 143.376
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4096, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_n: 128, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 74.312
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8192, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, scheduler: pingpong, dependent_launch: true, early_trigger: false}
  source: measured
  us: 151.704
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8192, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_n: 80, warp_m: 8, stages: 6, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 82.645
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32768, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 257.68
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32768, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true, early_trigger: false}
  source: measured
  us: 138.768
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 65536, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, dependent_launch: true}
  source: measured
  us: 444.112
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 65536, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true}
  source: measured
  us: 229.848
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, split_k: 3, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 12.421
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8, n: 7168, k: 256, experts: 256, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 5.753
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, dependent_launch: true}
  source: measured
  us: 34.571
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32, n: 7168, k: 256, experts: 256, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong,
    unroll: 4, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 18.518
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 128, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 128, stages: 4, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 121.32
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 128, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, unroll: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 60.068
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 512, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 255.968
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 512, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong,
    unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 133.8
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 1024, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, swap: true,
    dependent_launch: true, early_trigger: false}
  source: measured
  us: 297.024
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 1024, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong,
    swap: true, dependent_launch: true}
  source: measured
  us: 156.992
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4096, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, warp_m: 8, stages: 4, scheduler: pingpong, blocks_per_sm: 2, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 319.696
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4096, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_n: 128, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 176.008
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8192, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {tile_m: 32, tile_n: 256, warp_m: 1, warp_n: 4, swap: true, dependent_launch: true}
  source: measured
  us: 331.04
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8192, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_n: 96, warp_m: 8, stages: 6, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 197.296
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32768, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true}
  source: measured
  us: 397.44
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 32768, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 80, warp_m: 8, stages: 5, scheduler: pingpong, unroll: 4,
    dependent_launch: true, early_trigger: false}
  source: measured
  us: 349.92
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 65536, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 589.68
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 65536, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4,
    dependent_launch: true}
  source: measured
  us: 552.176
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 1, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, swap: true, split_k: 3,
    dependent_launch: true}
  source: measured
  us: 12.474
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 1, n: 7168, k: 2048, experts: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 8, swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 5.805
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, swap: true,
    dependent_launch: true}
  source: measured
  us: 33.19
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 14.867
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 16, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 6, scheduler: pingpong, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 65.756
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 16, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 6, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 31.958
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 64, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 32, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 80.491
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 64, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, swap: true,
    dependent_launch: true}
  source: measured
  us: 39.989
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 128, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 4, stages: 8, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 82.379
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 128, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, unroll: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 40.727
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 512, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 96, stages: 4, unroll: 4, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 92.064
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 512, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 80, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 44.656
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 1024, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 112.245
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 1024, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 51.187
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4096, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 277.632
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 4096, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 116.844
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8192, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, dependent_launch: true}
  source: measured
  us: 495.008
  triton: 3.6.0
  kernel: grouped-1
- problem: {m: 8192, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, dependent_launch: true}
  source: measured
  us: 212.744
  triton: 3.6.0
  kernel: grouped-1
