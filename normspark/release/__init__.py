"""Using a published release without Spark: query, enrich, export, report."""
