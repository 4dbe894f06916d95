"""NLM's MeSH descriptors, as in `desc2026.xml`."""

from dataclasses import dataclass
from pathlib import Path

from pugixml.pugi import XPathNode, XPathQuery

from normspark.errors import InputError
from normspark.formats.files import open_binary
from normspark.formats.xml import read_elements, root_name, strings

# Full paths, since a record also nests the ids and names of related descriptors.
_ID = XPathQuery("DescriptorUI")
_NAME = XPathQuery("DescriptorName/String")
_TREE_NUMBERS = XPathQuery("TreeNumberList/TreeNumber")
_ENTRY_TERMS = XPathQuery("ConceptList/Concept/TermList/Term/String")


@dataclass(frozen=True, slots=True)
class Descriptor:
    id: str
    name: str
    entry_terms: tuple[str, ...]
    tree_numbers: tuple[str, ...]


Mesh = list[Descriptor]


def read_mesh(path: Path) -> Mesh:
    with open_binary(path) as content:
        if root_name(content.peek()) != "DescriptorRecordSet":
            raise InputError(f"{path}: not a MeSH descriptor file; give NLM's descYYYY.xml, gzipped or not")
        return [_descriptor(record) for record in read_elements(str(path), content, ["DescriptorRecord"])]


def _descriptor(record: XPathNode) -> Descriptor:
    terms, numbers = tuple(strings(record, _ENTRY_TERMS)), tuple(strings(record, _TREE_NUMBERS))
    return Descriptor(_ID.evaluate_string(record), _NAME.evaluate_string(record), terms, numbers)
