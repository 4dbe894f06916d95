from normspark.pipeline.scope import in_scope
from normspark.selection import Scope

DOCUMENTS = [("major", ["A"], ["A"], 2000), ("minor", ["A", "B"], ["B"], 2010), ("unindexed", [], [], None)]
A, B = frozenset("A"), frozenset("B")
CASES = [
    (Scope(), False, {"major", "minor", "unindexed"}),
    (Scope(A), False, {"major", "minor"}),
    (Scope(B), True, {"minor", "unindexed"}),
    (Scope(A, major_only=True), False, {"major"}),
    (Scope(exclude=B), False, {"major", "unindexed"}),
    (Scope(A, from_year=2010), True, {"minor"}),
    (Scope(to_year=2009), True, {"major"}),
]


def test_selections(spark):
    documents = spark.createDataFrame(
        DOCUMENTS, "id string, mesh array<string>, major_mesh array<string>, year int"
    )
    found = documents.select("id", *(in_scope(scope, unindexed) for scope, unindexed, _ in CASES)).collect()
    assert [{row.id for row in found if row[at]} for at in range(1, len(CASES) + 1)] == [
        ids for *_, ids in CASES
    ]
