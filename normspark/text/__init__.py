"""Tokens, sentences, abbreviations and name look-up, for a batch of texts at a time."""
