"""Finding organisms, and linking them to the NCBI Taxonomy."""
