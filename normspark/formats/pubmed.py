"""PubMed XML: NLM's baseline and update files, E-utilities exports, books, and the layout of 2016."""

import re
from collections.abc import Iterator
from itertools import starmap
from typing import Any, BinaryIO

from pugixml.pugi import NODE_PCDATA, XMLNode, XPathNode, XPathQuery

from normspark.formats.annotated import join_title
from normspark.formats.xml import read_elements, select, strings

Record = dict[str, Any]  # columns of `tables.RECORDS`

MAX_MARKUP_DEPTH = 100

_PMID = re.compile(r"[0-9]{1,18}")
_VERSION = re.compile(r"[0-9]{1,9}")
_YEAR = re.compile(r"[12][0-9]{3}")  # the first, in a date such as "Winter 1998-1999"
_PMCID = re.compile(r"PMC[0-9]+")
_SPELLED_SURROGATE = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")  # what the parser makes of &#xD800;


def _row(*fields: str) -> XPathQuery:
    """One call for many fields costs half as much as a call for each. Normalised text holds no tab."""
    return XPathQuery("concat(" + ", '\t', ".join(f"normalize-space({field})" for field in fields) + ")")


class _Layout:
    """Where one kind of record keeps its fields."""

    def __init__(self, citation: str, ids: str, *, book: bool = False) -> None:
        if book:
            article, types = citation, f"{citation}PublicationType"
            source, date = f"{citation}Book/BookTitle", f"{citation}Book/PubDate"
            title = f"({source} | {article}ArticleTitle[normalize-space()])[last()]"  # a chapter's, if any
        else:
            article, types = f"{citation}Article/", f"{citation}Article/PublicationTypeList/PublicationType"
            source, date = f"{article}Journal/Title", f"{article}Journal/JournalIssue/PubDate"
            title = f"{article}ArticleTitle"
        sections = f"{article}Abstract/AbstractText"
        self.fields = _row(
            f"{citation}PMID",
            f"{citation}PMID/@Version",
            source,
            date,
            f"{article}Language",
            f"({ids}[@IdType='doi'] | {article}ELocationID[@EIdType='doi'][not(@ValidYN='N')])[last()]",
            f"{ids}[@IdType='pmc'] | {citation}OtherID[starts-with(., 'PMC')]",
            f"{citation}CommentsCorrectionsList/CommentsCorrections/@RefType[. = 'RetractionIn']",
            f"boolean({title}/*/* | {sections}/*/*)",
        )
        self.title = XPathQuery(f"normalize-space({title})")
        self.sections = XPathQuery(sections)
        self.types = XPathQuery(types)
        self.mesh = XPathQuery(f"{citation}MeshHeadingList/MeshHeading/DescriptorName/@UI")
        self.major_mesh = XPathQuery(
            f"{citation}MeshHeadingList/MeshHeading[*/@MajorTopicYN = 'Y']/DescriptorName/@UI"
        )
        self.too_deep = XPathQuery(f"({title} | {sections})" + "/*" * (MAX_MARKUP_DEPTH + 1))
        self.math = XPathQuery(f"({title} | {sections})//*[ancestor-or-self::*[{_is_named('math')}]]")


def _is_named(tag: str) -> str:
    return f"name() = '{tag}' or name() = 'mml:{tag}'"


_LAYOUTS = {  # outermost first
    "PubmedArticle": _Layout("MedlineCitation/", "PubmedData/ArticleIdList/ArticleId"),
    "PubmedBookArticle": _Layout("BookDocument/", "*/ArticleIdList/ArticleId", book=True),
    "MedlineCitation": _Layout("", "ArticleIdList/ArticleId"),
    "BookDocument": _Layout("", "ArticleIdList/ArticleId", book=True),
}
_SETS = "PubmedArticleSet", "PubmedBookArticleSet", "MedlineCitationSet", "BookDocumentSet"
_DELETIONS = "DeleteCitation", "DeleteDocument"
_DELETED = XPathQuery("PMID")
_DELETED_KEY = _row(".", "@Version")
_SECTION = _row("@Label[. != 'UNLABELLED']", ".")

# MathML whose parts are laid out apart, so that the cells 1 and 2 do not read as 12.
_SPACED_PARTS = {"mtable", "mtr", "mlabeledtr", "mfrac", "mfenced", "semantics"}


def holds_citations(root: str, head: str) -> bool:
    """Whether XML that starts like this is PubMed's. Some tools put the records under a root of their own."""
    first_child = re.search(rf"<{re.escape(root)}[^<]*<(\w+)", head)
    return root in _SETS or root in _LAYOUTS or (first_child is not None and first_child[1] in _LAYOUTS)


def read_pubmed(name: str, stream: BinaryIO) -> Iterator[Record]:
    """A record for each citation and each deleted PMID, in file order. An odd one is rejected, not raised."""
    for element in read_elements(name, stream, list(_LAYOUTS)):
        try:
            yield from _records(element)
        except UnicodeDecodeError as error:
            if not _SPELLED_SURROGATE.match(error.object, error.start):
                raise  # the whole file is in another encoding
            yield {"rejected": "invalid_character"}


def _records(element: XPathNode) -> list[Record]:
    tag = element.node().name()
    if tag in _LAYOUTS:
        return [_citation(element, _LAYOUTS[tag])]
    if tag in _DELETIONS:
        keys = (key.split("\t") for key in strings(element, _DELETED, _DELETED_KEY))
        return [{"deleted": "pmid" in key, **key} for key in starmap(_key, keys)]
    return [{"rejected": "not_a_citation"}]


def _key(pmid: str, version: str) -> Record:
    if _PMID.fullmatch(pmid) and (not version or _VERSION.fullmatch(version)):
        return {"doc_id": pmid, "pmid": int(pmid), "version": int(version or 1)}
    return {"rejected": "invalid_pmid"}


def _citation(element: XPathNode, layout: _Layout) -> Record:
    fields = layout.fields.evaluate_string(element).split("\t")
    pmid, version, source, date, language, doi, pmcid, retraction, nested = fields
    key = _key(pmid, version)
    if "rejected" in key:
        return key
    if nested == "true":
        if layout.too_deep.evaluate_boolean(element):
            return key | {"rejected": "markup_too_deep"}
        for math in select(element, layout.math):
            _space_formula(math.node())
    title = layout.title.evaluate_string(element)
    abstract = " ".join(filter(None, map(_section_text, strings(element, layout.sections, _SECTION))))
    types = strings(element, layout.types)
    mesh = strings(element, layout.mesh)
    return {
        **key,
        "text": join_title(title, abstract),
        "title_length": len(title),
        "year": int(year[0]) if (year := _YEAR.search(date)) else None,
        "mesh": mesh,
        "major_mesh": mesh and strings(element, layout.major_mesh),
        "retracted": bool(retraction) or "Retracted Publication" in types,
        "doi": doi or None,
        "pmcid": found[0] if (found := _PMCID.match(pmcid)) else None,
        "journal": source or None,
        "language": language or None,
        "publication_types": types,
    }


def _section_text(section: str) -> str:
    """A section as PubMed shows it: `METHODS: ...`."""
    label, text = section.split("\t")
    return f"{label.rstrip(': ')}: {text}".rstrip() if label else text


def _space_formula(element: XMLNode) -> None:
    """Make the spaces in a MathML element follow its meaning, not the indentation of the file."""
    tag = element.name().removeprefix("mml:")
    if tag == "mspace":
        element.append_child(NODE_PCDATA).set_value(" ")
        return
    parts = [child for child in element.children() if child.name()]
    for text in [child for child in element.children() if parts and child.value().isspace()]:
        text.set_value("")
    if tag in _SPACED_PARTS:
        for part in parts[1:]:
            element.insert_child_before(NODE_PCDATA, part).set_value(" ")
