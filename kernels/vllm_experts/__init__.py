"""The block-FP8 expert kernel of vLLM and SGLang, which blocktune tunes in an installed vLLM but never serves."""
