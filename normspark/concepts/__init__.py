"""Linking to the concepts of an ontology: CONTES, ToMap, HONOR and the default linker."""
