"""Finding genes, and linking each to an NCBI Gene id and its organism."""
