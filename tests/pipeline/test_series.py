import pytest

from normspark.errors import InputError
from normspark.pipeline.hadoop import locate
from normspark.pipeline.inputs import find_inputs
from normspark.pipeline.series import plan_update
from tests.pipeline.nlm import Article, write_file


def mirror(folder, *numbers, year=25, text="Text."):
    for number in numbers:
        write_file(folder, number, [Article(number, text)], year=year)
    return find_inputs([locate(folder)])


def planned(applied, files, partial=False):
    """How many applied files stay, and the numbers of those to read."""
    plan = plan_update([file.source for file in applied], files, partial)
    return len(plan.applied), [int(file.location.name[9:13]) for file in plan.due]


def test_only_later_files_are_read_even_from_a_fresh_copy(tmp_path):
    assert planned(mirror(tmp_path / "a", 1, 2), mirror(tmp_path / "b", 1, 2, 3)) == (2, [3])


def test_a_changed_file_a_late_file_or_a_new_year_starts_over(tmp_path):
    applied = mirror(tmp_path / "a", 1, 3)
    assert planned(applied, mirror(tmp_path / "b", 1, 3, text="Other."), partial=True) == (0, [1, 3])
    assert planned(applied, mirror(tmp_path / "c", 1, 2, 3)) == (0, [1, 2, 3])
    assert planned(applied, mirror(tmp_path / "d", 1, year=26)) == (0, [1])


def test_applied_files_may_leave_the_mirror_without_their_records(tmp_path):
    applied = mirror(tmp_path / "a", 1, 2)
    assert planned(applied, mirror(tmp_path / "b", 3)) == (2, [3])
    with pytest.raises(InputError, match=r"pubmed25n0001\.xml\.gz is no longer there"):
        planned(applied, mirror(tmp_path / "c", 2, text="Other."))


def test_gaps_and_mixed_years_need_a_partial_mirror(tmp_path):
    with pytest.raises(InputError, match="lacks pubmed25n0001 and 1 more"):
        planned([], mirror(tmp_path, 2, 4))
    mirror(tmp_path, 1, 3)
    with pytest.raises(InputError, match="mixes the years"):
        planned([], mirror(tmp_path, 5, year=26))
    assert planned([], mirror(tmp_path), partial=True) == (0, [1, 2, 3, 4, 5])


def test_last_years_mirror_never_replaces_this_years(tmp_path):
    with pytest.raises(InputError, match="holds the later"):
        planned(mirror(tmp_path / "a", 1), mirror(tmp_path / "b", 1, year=24))


def test_an_unfinished_download_is_passed_over(tmp_path):
    (tmp_path / "pubmed25n0002.xml.gz.part").write_bytes(b"\x1f")
    assert planned([], mirror(tmp_path, 1)) == (0, [1])
