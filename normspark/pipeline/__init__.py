"""The Spark stages and the release store: the only package that imports pyspark."""
