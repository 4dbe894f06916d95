"""One reader, and where needed one writer, per outside format."""
