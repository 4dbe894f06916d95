"""Small files in NLM's format, and ways to look at what the pipeline made of them."""

import gzip
import hashlib
import json
from typing import NamedTuple

import pyarrow.parquet as pq

BACTERIA, MICE = "D001419", "D051379"
TEXTS = [
    "Listeria monocytogenes grows in cheese.",
    "Étude 𝛂: Escherichia coli was found in raw milk and in soil.",
    "Lactococcus lactis ferments milk.",
    "Nothing here has a name.",
]


class Article(NamedTuple):
    pmid: int
    text: str = TEXTS[0]
    version: int = 1
    mesh: tuple[str, ...] = ()
    retracted: bool = False

    def xml(self):
        headings = "".join(
            f'<MeshHeading><DescriptorName UI="{ui}">x</DescriptorName></MeshHeading>' for ui in self.mesh
        )
        kind = "Retracted Publication" if self.retracted else "Letter"
        return (
            f'<PubmedArticle><MedlineCitation><PMID Version="{self.version}">{self.pmid}</PMID>'
            f"<Article><ArticleTitle>{self.text}</ArticleTitle>"
            f"<PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList></Article>"
            f"<MeshHeadingList>{headings}</MeshHeadingList></MedlineCitation></PubmedArticle>"
        )


def write_file(folder, number, articles=(), deletes=(), year=25):
    """`deletes` are pairs of a PMID and a version."""
    deleted = "".join(f'<PMID Version="{version}">{pmid}</PMID>' for pmid, version in deletes)
    body = "".join(article.xml() for article in articles)
    body += f"<DeleteCitation>{deleted}</DeleteCitation>" if deleted else ""
    content = gzip.compress(f"<PubmedArticleSet>{body}</PubmedArticleSet>".encode(), mtime=0)
    path = folder / f"pubmed{year}n{number:04}.xml.gz"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    path.with_name(f"{path.name}.md5").write_text(f"MD5({path.name})= {hashlib.md5(content).hexdigest()}\n")
    return path


def release(store):
    return store / "releases" / (store / "CURRENT").read_text().strip()


def manifest(store):
    return json.loads((release(store) / "manifest.json").read_text())


def rows(table):
    return sorted(pq.read_table(table).to_pylist(), key=repr)


def content(folder):
    """The rows of every table of a release."""
    return {table.name: rows(table) for table in folder.iterdir() if table.is_dir()}
