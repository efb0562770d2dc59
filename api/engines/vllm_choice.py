"""The quantization method's name in vLLM, and its choice of checkpoints. The layers' code loads only after that."""

from typing import Any

from vllm.logger import init_logger
from vllm.model_executor.layers import quantization
from vllm.model_executor.layers.quantization.base_config import QuantizationConfig

from blocktune.engines.seams import moved_seam
from blocktune.kernels.errors import BlocktuneError

NAME = "blocktune"
log = init_logger("vllm.blocktune")  # vLLM shows only its own loggers.


@quantization.register_quantization_config(NAME)
class Choice(QuantizationConfig):
    """vLLM calls only this class's own methods, and `from_config` makes an instance of another."""

    @classmethod
    def override_quantization_method(cls, stored: Any, asked: str | None, hf_config: Any = None) -> str | None:
        if asked != NAME:
            return None
        # Another method may claim the checkpoint and read it in its own way, as DeepSeek-V4's does.
        others = map(quantization.get_quantization_config, set(quantization.QUANTIZATION_METHODS) - {NAME})
        claims = {other.override_quantization_method(stored, asked, hf_config=hf_config) for other in others} - {None}
        is_block_fp8 = stored["quant_method"] == "fp8" and list(stored.get("weight_block_size") or ()) == [128, 128]
        if claims == {"gpt_oss_mxfp4"} or (is_block_fp8 and not claims):
            return NAME
        log.warning("blocktune runs no layer, since the checkpoint is neither FP8 with 128 × 128 blocks nor gpt-oss's.")
        return None if claims else stored["quant_method"]  # With None, vLLM goes on to ask the others.

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Any:
        try:
            from blocktune.engines.vllm_config import BlockFp8Config, GptOssConfig
        except (ImportError, AttributeError) as error:
            raise moved_seam("vllm", error) from error
        return (BlockFp8Config if config["quant_method"] == "fp8" else GptOssConfig).from_config(config)

    @classmethod
    def get_config_filenames(cls) -> list[str]:
        """vLLM asks for these only if the checkpoint's own config has no quantization."""
        raise BlocktuneError("The checkpoint is not quantized, expected block FP8 or gpt-oss's MXFP4 for blocktune.")
