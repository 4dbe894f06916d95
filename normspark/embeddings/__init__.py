"""Word vectors: training, importing and looking up."""
