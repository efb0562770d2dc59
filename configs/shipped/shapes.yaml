# What the shipped tables hold, beside the timed shapes of the leaderboard tasks.
- dtype: fp8
  shapes:
    # DeepSeek-V3 over 8 GPUs
    - {m: &all [1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 256, 512, 1024, 1536, 2048, 3072, 4096], n: 2112, k: 7168}
    - {m: *all, n: 3072, k: 1536}
    - {m: *all, n: 4096, k: 512}
    - {m: *all, n: [512, 4608], k: 7168}
    - {m: *all, n: 7168, k: [256, 2048, 2304]}
    # Qwen3-8B and Llama 3 8B, with fused layers as in vLLM and with separate ones as in transformers
    - {m: &some [1, 16, 32, 64, 128, 256, 512, 1024, 4096], n: [1024, 4096, 6144], k: 4096}
    - {m: *some, n: [12288, 14336, 24576, 28672], k: 4096}
    - {m: *some, n: 4096, k: [12288, 14336]}
    # Qwen3-32B
    - {m: *some, n: [10240, 51200], k: 5120}
    - {m: *some, n: 5120, k: [8192, 25600]}
    # The attention of Qwen3-30B-A3B
    - {m: *some, n: 5120, k: 2048}
    - {m: *some, n: 2048, k: 4096}
    # Llama 3 70B over 4 GPUs
    - {m: *some, n: [2560, 14336], k: 8192}
    - {m: *some, n: 8192, k: [2048, 7168]}
- dtype: bf16xmxfp4
  prepared: true
  shapes:
    # An expert of gpt-oss, 20b or 120b
    - {m: *some, n: [2880, 5760], k: 2880}
    # Qwen3-8B in transformers
    - {m: *some, n: [1024, 4096, 12288], k: 4096}
    - {m: *some, n: 4096, k: 12288}
