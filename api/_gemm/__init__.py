"""`gemm`, `prepare` and `quantize`, from the public function down to the launch."""
