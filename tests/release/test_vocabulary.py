import numpy as np
import pyarrow.parquet as pq
from hypothesis import given
from hypothesis import strategies as st

from normspark.model import Vocabulary
from normspark.release import vocabulary
from tests.handmade import Listed

NODES = 9


@given(st.sets(st.tuples(*[st.integers(0, NODES - 1)] * 2)), st.permutations(range(NODES)))
def test_the_closure_is_that_of_floyd_and_warshall(pairs, names):
    edges = [(names[max(pair)], names[min(pair)]) for pair in pairs if pair[0] != pair[1]]
    child, parent = np.array(edges, np.int32).reshape(-1, 2).T
    steps = np.where(np.eye(NODES), 0, np.inf)
    steps[parent, child] = 1
    for via in range(NODES):
        steps = np.minimum(steps, steps[:, [via]] + steps[[via]])
    found = [row for part in vocabulary.closure(NODES, child, parent, 4) for row in zip(*part, strict=True)]
    assert found == [(above, below, steps[above, below]) for above, below in np.argwhere(steps < np.inf)]


def test_ancestors_stop_at_the_models_root(store):
    rows = pq.read_table(store / "current/ancestors", filters=[("concept_id", "=", "H:brie")]).to_pylist()
    assert {row["ancestor_id"]: row["distance"] for row in rows} == {"H:brie": 0, "H:cheese": 1, "H:food": 1}


def test_a_vocabularys_fingerprint_follows_its_content_alone(tmp_path):
    def fingerprint(model, concepts, parents):
        vocabulary.write_concepts(Vocabulary(concepts, parents), model, tmp_path / "concepts")
        return pq.read_table(tmp_path / "concepts")["vocabulary"][0]

    concepts, parents = Listed().vocabulary().concepts, Listed().vocabulary().parents
    assert fingerprint("a", concepts, parents) == fingerprint("b", concepts.sort_by("label"), parents)
    assert fingerprint("a", concepts, parents) != fingerprint("a", concepts, parents[1:])
