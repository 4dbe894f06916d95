"""A MeSH and year selection as a Spark condition on documents."""

from pyspark.sql import Column
from pyspark.sql import functions as F

from normspark.selection import Scope


def in_scope(scope: Scope, unindexed: bool) -> Column:
    """Never null. With `unindexed`, a record that has no MeSH yet passes the conditions on MeSH."""
    selected = F.lit(True)
    if scope.include is not None:
        selected &= _has_any("major_mesh" if scope.major_only else "mesh", scope.include)
    if scope.exclude:
        selected &= ~_has_any("mesh", scope.exclude)
    if unindexed and (scope.include is not None or scope.exclude):
        selected |= F.size("mesh") == 0
    if scope.from_year is not None:
        selected &= F.col("year") >= scope.from_year
    if scope.to_year is not None:
        selected &= F.col("year") <= scope.to_year
    return F.coalesce(selected, F.lit(False))


def _has_any(column: str, descriptors: frozenset[str]) -> Column:
    # One string, because `isin` makes a call to the JVM for each of thousands of ids.
    listed = ", ".join(f"'{descriptor}'" for descriptor in sorted(filter(str.isalnum, descriptors)))
    return F.expr(f"exists({column}, id -> id IN ({listed}))") if listed else F.lit(False)
