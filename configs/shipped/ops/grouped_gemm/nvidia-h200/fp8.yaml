format: 1
op: grouped_gemm
gpu: {name: NVIDIA H200, arch: sm_90, sms: 132, memory_gib: 139, l2_mib: 60}
dtype: fp8
entries:
- problem: {m: 8, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 7.422
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8, n: 2048, k: 768, experts: 128, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 5, swap: true, dependent_launch: true}
  source: measured
  us: 4.313
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 22.711
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 5, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 10.59
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 60.14
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 28.098
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 95.397
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 256, warp_m: 1, warp_n: 8, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 46.299
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 99.488
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 256, warp_m: 1, warp_n: 8, stages: 6, swap: true, dependent_launch: true}
  source: measured
  us: 50.112
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, scheduler: pingpong, dependent_launch: true}
  source: measured
  us: 105.589
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_n: 128, warp_m: 8, stages: 6, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 53.587
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 113.472
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_n: 256, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 67.248
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true,
    early_trigger: false}
  source: measured
  us: 311.301
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 151.541
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 65536, n: 1536, k: 2048, out_dtype: fp8, activation: swiglu, experts: 128, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 511.824
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 65536, n: 2048, k: 768, experts: 128, top_k: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 255.936
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, split_k: 3,
    dependent_launch: true}
  source: measured
  us: 9.323
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8, n: 7168, k: 256, experts: 256, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, unroll: 4, swap: true, blocks_per_sm: 2,
    dependent_launch: true}
  source: measured
  us: 4.766
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true}
  source: measured
  us: 25.205
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32, n: 7168, k: 256, experts: 256, top_k: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 6, unroll: 4, swap: true,
    blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 13.816
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 88.032
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong,
    unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 43.504
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 128, stages: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 183.448
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, swap: true,
    dependent_launch: true}
  source: measured
  us: 96.011
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true,
    dependent_launch: true, early_trigger: false}
  source: measured
  us: 213.056
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 4, scheduler: pingpong,
    swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 111.312
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, stages: 4, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 231.072
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_m: 32, tile_n: 128, warp_m: 1, warp_n: 8, scheduler: pingpong, unroll: 4,
    swap: true, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 125.896
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, stages: 4, blocks_per_sm: 2, dependent_launch: true}
  source: measured
  us: 249.904
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_n: 192, warp_m: 8, warp_tile_n: 128, stages: 4, scheduler: pingpong, unroll: 4,
    dependent_launch: true}
  source: measured
  us: 142.264
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 4, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 459.84
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 32768, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_n: 192, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 309.216
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 65536, n: 512, k: 7168, out_dtype: fp8, activation: swiglu, experts: 256, top_k: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, stages: 5, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 686.032
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 65536, n: 7168, k: 256, experts: 256, top_k: 8}
  config: {pipeline: specialized, tile_n: 192, warp_m: 8, stages: 4, scheduler: pingpong, unroll: 4, dependent_launch: true}
  source: measured
  us: 523.088
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, split_k: 3,
    dependent_launch: true}
  source: measured
  us: 9.332
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1, n: 7168, k: 2048, experts: 8, is_sorted: false}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true}
  source: measured
  us: 4.759
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 25.548
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 192, warp_m: 1, warp_n: 12, stages: 8, swap: true, dependent_launch: true}
  source: measured
  us: 11.025
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 48.627
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 16, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, swap: true, dependent_launch: true}
  source: measured
  us: 22.326
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 16, warp_m: 1, warp_n: 4, stages: 12, unroll: 4, swap: true, dependent_launch: true}
  source: measured
  us: 58.454
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 64, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 16, tile_n: 128, warp_m: 1, warp_n: 8, stages: 12, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 28.379
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true, early_trigger: false}
  source: measured
  us: 60.8
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 128, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 48, warp_m: 1, warp_n: 8, stages: 12, scheduler: pingpong, unroll: 4,
    swap: true, dependent_launch: true}
  source: measured
  us: 30.158
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 192, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 70.058
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 512, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 80, warp_m: 1, warp_n: 8, stages: 8, scheduler: pingpong, unroll: 4, swap: true,
    dependent_launch: true}
  source: measured
  us: 33.792
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_m: 128, tile_n: 96, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 107.869
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 1024, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 192, tile_n: 128, warp_m: 12, stages: 4, unroll: 4, dependent_launch: true}
  source: measured
  us: 45.328
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 224, unroll: 4, blocks_per_sm: 2, dependent_launch: true, early_trigger: false}
  source: measured
  us: 320.32
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 4096, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 128.616
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 4096, k: 7168, out_dtype: fp8, activation: swiglu, experts: 8, gathers: true}
  config: {pipeline: specialized, tile_n: 256, unroll: 4, dependent_launch: true, early_trigger: false}
  source: measured
  us: 590.272
  triton: 3.6.0
  kernel: grouped-2
- problem: {m: 8192, n: 7168, k: 2048, experts: 8}
  config: {pipeline: specialized, tile_m: 128, tile_n: 256, warp_m: 8, unroll: 4, dependent_launch: true}
  source: measured
  us: 235.112
  triton: 3.6.0
  kernel: grouped-2
