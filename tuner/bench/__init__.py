"""`blocktune bench`, which times `gemm` beside other libraries."""
