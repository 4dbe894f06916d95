"""BioC, as XML or JSON. Offsets run through the whole document, so passages are laid out at theirs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

from lxml import etree
from pugixml.pugi import XMLNode, XPathQuery

from normspark.errors import InputError
from normspark.formats.annotated import Annotation, Document, canonical_type, check_offsets, split_ids
from normspark.formats.xml import read_elements
from normspark.tables import MAX_DOCUMENT_LENGTH

ROOT = "collection"

_ID_KEYS = "identifier", "concept_id", "ncbi gene identifier", "ncbi gene", "ncbi taxonomy", "mesh", "cui"
_COLLECTION_KEYS = "documents", "PubTator3"
_TITLE_TYPES = "title", "front"
_TEXT = XPathQuery("string(text)")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Part = Mapping[str, Any]  # a document, passage, sentence or annotation, shaped as in BioC JSON


def read_bioc_xml(name: str, stream: BinaryIO) -> Iterator[Document]:
    for record in read_elements(name, stream, ["document"]):
        if (element := record.node()).name() == "document":
            passages = [
                _part(passage) | {"sentences": list(map(_part, passage.children("sentence")))}
                for passage in element.children("passage")
            ]
            yield _document(name, _part(element) | {"id": element.child_value("id"), "passages": passages})


def _part(element: XMLNode) -> dict[str, Any]:
    annotations = [
        {
            "infons": _infons(annotation),
            "text": _TEXT.evaluate_string(annotation),
            "locations": [
                {key: location.attribute(key).value() for key in ("offset", "length")}
                for location in annotation.children("location")
            ],
        }
        for annotation in element.children("annotation")
    ]
    text, offset = _TEXT.evaluate_string(element), element.child_value("offset")
    return {"infons": _infons(element), "text": text, "offset": offset, "annotations": annotations}


def _infons(element: XMLNode) -> dict[str, str]:
    return {infon.attribute("key").value(): infon.child_value() for infon in element.children("infon")}


def is_bioc_json(value: Part) -> bool:
    return any(key in value for key in ("passages", *_COLLECTION_KEYS))


def read_bioc_json(place: str, value: Part) -> Iterator[Document]:
    """The documents of a collection, or a document by itself."""
    documents = next((value[key] for key in _COLLECTION_KEYS if key in value), [value])
    return (_document(place, part) for part in (documents if isinstance(documents, list) else [documents]))


def _document(place: str, part: Part) -> Document:
    try:
        doc_id = str(part["id"] or "").strip()
        text, title_length, quoted = _lay_out(part)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"{place}: not valid BioC ({error!r}); a document needs an id, and passages with offsets and text"
        ) from None
    if not doc_id:
        raise InputError(f"{place}: a document has no id; give each its own")
    return Document(doc_id, text, title_length, check_offsets(f"{place}, document {doc_id}", text, quoted))


def _lay_out(document: Part) -> tuple[str, int, list[tuple[Annotation, str]]]:
    pieces: list[str] = []
    length = title_length = 0
    quoted = list(_annotations(document, 0))
    for passage in document["passages"]:
        shift = 0
        for part in [passage] if passage.get("text") else passage.get("sentences") or []:
            offset, text = int(part["offset"] or 0), part["text"] or ""
            # Some tools start every passage at zero. Such a passage goes after the last, with its spans.
            start = length + 1 if offset < length else max(length, min(offset, MAX_DOCUMENT_LENGTH))
            pieces += " " * (start - length), text
            length, shift = start + len(text), start - offset
            if part is not passage:
                quoted += _annotations(part, shift)
        quoted += _annotations(passage, shift)
        if passage is document["passages"][0] and _infon(passage, ["type"]).lower() in _TITLE_TYPES:
            title_length = length
    return "".join(pieces), title_length, quoted


def _annotations(part: Part, shift: int) -> Iterator[tuple[Annotation, str]]:
    for annotation in part.get("annotations") or []:
        spans = sorted((int(at["offset"]) + shift, int(at["length"])) for at in annotation["locations"])
        if fragments := tuple((start, start + length) for start, length in spans if length):
            kind, ids = _infon(annotation, ["type"]), _infon(annotation, _ID_KEYS)
            # Writers differ in what they quote for a discontinuous span, so its offsets are trusted.
            quote = str(annotation.get("text") or "") if len(fragments) == 1 else ""
            yield Annotation(fragments, canonical_type(kind), split_ids(ids)), quote


def _infon(part: Part, keys: Iterable[str]) -> str:
    infons = {key.lower(): value for key, value in (part.get("infons") or {}).items()}
    return next((str(infons[key]) for key in keys if infons.get(key)), "")


def write_bioc(documents: Iterable[Document], stream: BinaryIO) -> None:
    """BioC XML. A character that XML cannot hold becomes a space, so that offsets stay true."""
    with etree.xmlfile(stream, encoding="UTF-8") as file:
        file.write_declaration()
        file.write_doctype('<!DOCTYPE collection SYSTEM "BioC.dtd">')
        with file.element(ROOT):
            for tag, text in [("source", "normspark"), ("date", ""), ("key", "")]:
                with file.element(tag):
                    file.write(text)
            for document in documents:
                file.write("\n", _document_element(document))
    stream.write(b"\n")


def _document_element(document: Document) -> etree._Element:
    element = etree.Element("document")
    _add(element, "id", document.id)
    text, cut = document.text, document.title_length
    # A span lies inside its passage, so a document with one across the end of the title stays whole.
    if (
        cut
        and text[cut : cut + 1] in ("", " ")
        and not any(a.start <= cut < a.end for a in document.annotations)
    ):
        passages = [("title", 0, cut), ("abstract", cut + 1, len(text))][: 1 + (len(text) > cut)]
    else:
        passages = [("text", 0, len(text))]
    for kind, start, end in passages:
        passage = _add(element, "passage")
        _add(passage, "infon", kind, key="type")
        _add(passage, "offset", str(start))
        _add(passage, "text", text[start:end])
        for number, annotation in enumerate(document.annotations, 1):
            if start <= annotation.start < end:
                _add_annotation(_add(passage, "annotation", id=str(number)), annotation, text)
    return element


def _add_annotation(element: etree._Element, annotation: Annotation, text: str) -> None:
    _add(element, "infon", annotation.type, key="type")
    if annotation.ids:
        _add(element, "infon", ";".join(annotation.ids), key="identifier")
    for start, end in annotation.fragments:
        _add(element, "location", offset=str(start), length=str(end - start))
    _add(element, "text", annotation.quote(text))


def _add(parent: etree._Element, tag: str, text: str | None = None, **attributes: str) -> etree._Element:
    element = etree.SubElement(parent, tag, attributes)
    element.text = text and _NOT_IN_XML.sub(" ", text)
    return element
