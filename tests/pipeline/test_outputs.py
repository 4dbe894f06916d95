import pytest

from normspark.errors import InputError
from normspark.pipeline.hadoop import locate
from normspark.pipeline.outputs import built_aside


@pytest.fixture(params=["disk", "hadoop"])
def table(request, tmp_path):
    root = locate(tmp_path if request.param == "disk" else request.getfixturevalue("viewfs")[1])
    return root / tmp_path.name / "table"


def build(table, content, fail=False):
    with built_aside(table) as scratch:
        (scratch / "table/part").write_bytes(content)
        if fail:
            raise InputError("bad input")


def test_output_is_replaced_whole_or_not_at_all(table):
    build(table, b"first")
    build(table, b"second")
    with pytest.raises(InputError):
        build(table, b"third", fail=True)
    assert (table / "part").read_bytes() == b"second"
    assert not (table.parent / ".table.normspark").exists()


def test_a_file_that_the_user_added_is_never_removed(table):
    build(table, b"first")
    (table / ".notes").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"\.notes"):
        build(table, b"second")
    assert (table / ".notes").read_bytes() == b"mine"
