from pathlib import Path

import pyarrow as pa
import pytest

from normspark.tables import RELEASE_TABLES

PAGE = Path(__file__).parent.parent / "docs/tables.md"


def type_name(kind):
    if pa.types.is_list(kind):
        return f"list of {type_name(kind.value_type)}"
    return f"({', '.join(field.name for field in kind)})" if pa.types.is_struct(kind) else str(kind)


def column_list(schema):
    rows = [f"| `{f.name}` | {type_name(f.type)} | {f.metadata[b'meaning'].decode()} |" for f in schema]
    return "\n".join(["| Column | Type | Meaning |", "|---|---|---|", *rows])


@pytest.mark.parametrize("name", RELEASE_TABLES)
def test_the_docs_list_every_column(name):
    section = PAGE.read_text(encoding="utf-8").split(f"\n## {name}\n")[1].split("\n## ")[0]
    expected = column_list(RELEASE_TABLES[name])
    assert section.rstrip().endswith(expected), f"end the section on {name} with:\n{expected}"
