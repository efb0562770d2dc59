"""vLLM's CPU platform for its CUDA wheel, which lacks the CPU's few C++ operators. Here they are in torch."""

import torch
import torch.nn.functional as F
from vllm.platforms.cpu import CpuPlatform


def store(key, value, key_cache, value_cache, slots, *others, **named):
    used, size = slots >= 0, key_cache.shape[2]
    for cache, rows in ((key_cache, key), (value_cache, value)):
        cache[slots[used] // size, :, slots[used] % size] = rows[: len(slots)][used]


def attend(query, key_cache, value_cache, output, query_start_loc, seq_lens, scale, block_table, **named):
    size = key_cache.shape[2]
    for request, length in enumerate(seq_lens.tolist()):
        (start, end), places = query_start_loc[request : request + 2].tolist(), torch.arange(length)
        if start < end:
            blocks = block_table[request].long()[places // size]
            keys, values = (
                cache[blocks, :, places % size].transpose(0, 1).float() for cache in (key_cache, value_cache)
            )
            queries, mask = query[start:end].transpose(0, 1).float(), places <= places[start - end :, None]
            found = F.scaled_dot_product_attention(queries, keys, values, mask, scale=scale, enable_gqa=True)
            output[start:end] = found.transpose(0, 1)


def map_slots(starts, positions, block_table, out, size):
    for request in range(len(starts) - 1):
        own = slice(*starts[request : request + 2].tolist())
        out[own] = block_table[request].long()[positions[own] // size] * size + positions[own] % size


def route(weights, ids, _, logits, renormalize=False, *others, **named):
    shares, chosen = logits.float().softmax(-1).topk(weights.shape[1])
    weights.copy_(shares / shares.sum(-1, keepdim=True) if renormalize else shares)
    ids.copy_(chosen)


class TorchPlatform(CpuPlatform):
    @classmethod
    def import_kernels(cls):
        pass

    @classmethod
    def check_and_update_config(cls, config):
        super().check_and_update_config(config)
        from vllm.v1.attention.backends.cpu_attn import ops
        from vllm.v1.worker.workspace import init_workspace_manager

        ops.cpu_attn_get_scheduler_metadata = lambda *arguments, **named: None
        ops.cpu_attn_reshape_and_cache, ops.cpu_attention_with_kv_cache, ops.topk_softmax = store, attend, route
        torch.ops._C.init_cpu_memory_env, torch.ops._C.compute_slot_mapping_kernel_impl = lambda *_: None, map_slots
        torch.ops._C.silu_and_mul = None  # 0.26 looks it up, and does not call it here.
        init_workspace_manager(torch.device("cpu"))
