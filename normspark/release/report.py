"""One self-contained HTML page about a release."""

from pathlib import Path

import jinja2

from normspark.release import summary
from normspark.release.highlight import Row, segments
from normspark.release.output_file import output_file
from normspark.release.reader import Release
from normspark.release.samples import sample_documents

_SIGNATURE = b'<meta name="generator" content="normspark report">'
_SAMPLES = 6
_SAMPLE_LENGTH = 5000  # characters shown of a long document
_COLOURS = {"gene": "#2f6fd0", "gene_family": "#1593a8", "taxon": "#23915a", "habitat": "#d98514"}
_OTHER_COLOURS = ("#a44bc4", "#d6466b", "#7a6a3a", "#5b5fc7")
_CONCEPT_PAGES = {
    "NCBIGene": "https://www.ncbi.nlm.nih.gov/gene/",
    "NCBITaxon": "https://www.ncbi.nlm.nih.gov/Taxonomy/Browser/wwwtax.cgi?id=",
    "MESH": "https://meshb.nlm.nih.gov/record/ui?ui=",
}


def write_report(release: Release, out: Path) -> None:
    release.require_mentions()
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("normspark.release"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"count": "{:,}".format, "page": _concept_page}
    with output_file(out, _SIGNATURE) as stream:
        types = summary.entity_types(release)
        page = templates.get_template("report.html").render(
            name=release.folder.name,
            manifest=release.manifest,
            previous=release.previous_manifest,
            totals=summary.totals(release),
            types=types,
            colours=_colours([row["entity_type"] for row in types]),
            years=summary.mentions_by_year(release),
            pairs=summary.top_pairs(release),
            samples=[_sample(document) for document in sample_documents(release, _SAMPLES)],
        )
        stream.write(page.encode())


def _colours(entity_types: list[str]) -> dict[str, str]:
    others = sorted(set(entity_types) - set(_COLOURS))
    return _COLOURS | {name: _OTHER_COLOURS[at % len(_OTHER_COLOURS)] for at, name in enumerate(others)}


def _concept_page(concept_id: str | None) -> str | None:
    prefix, _, local = (concept_id or "").partition(":")
    return _CONCEPT_PAGES[prefix] + local if prefix in _CONCEPT_PAGES else None


def _sample(document: Row) -> Row:
    """A document with its title and abstract as pieces to highlight, and the concepts that it links to."""
    mentions = [row for row in document["mentions"] if row["end_offset"] <= _SAMPLE_LENGTH]
    title, abstract, at = [], [], 0
    for piece, covering in segments(document["text"][:_SAMPLE_LENGTH], mentions):
        in_title = max(0, (document["title_length"] or 0) - at)
        title.append((piece[:in_title], covering))
        abstract.append((piece[in_title:], covering))
        at += len(piece)
    return document | {
        "title": title,
        "abstract": abstract,
        "is_cut": len(document["text"]) > _SAMPLE_LENGTH,
        "concepts": list({row["concept_id"]: row for row in mentions if row["concept_id"]}.values()),
    }
