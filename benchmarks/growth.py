"""How time and memory grow with ten times the documents, their length, and each vocabulary."""

import gzip
import re
import tarfile
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import normspark
from benchmarks.common import (
    DATA,
    DEFAULT_MODELS,
    MODELS,
    WARM_UP,
    abstracts,
    alone,
    peak_gigabytes,
    print_table,
)

COPIES = 10
ID_STEP = 200_000_000  # above every real gene id


def marked(name: str, copy: int) -> str:
    """Each copy's names differ from the others', so that none collapses into another."""
    return name and f"{name[0]}{['', *'qxzjvwkyf'][copy]}{name[1:]}"


def write_lexicon(folder: Path) -> None:
    with (folder / "gene_info").open("w") as out:
        for path in sorted((DATA / "genes/gene_info").iterdir()):
            with gzip.open(path, "rt") as lines:
                genes = [
                    line.rstrip("\n").split("\t")
                    for line in lines
                    if line[0].isdigit() and "NEWENTRY" not in line
                ]
            for copy in range(COPIES):
                for taxon, gene, *rest in genes:
                    for at in (0, 2, 6, 8, 9, 11):  # the columns of names
                        rest[at] = "|".join(
                            name if name == "-" else marked(name, copy) for name in rest[at].split("|")
                        )
                    print(taxon, int(gene) + copy * ID_STEP, *rest, sep="\t", file=out)


def write_taxdump(folder: Path) -> None:
    def moved(taxon: str, copy: int) -> str:
        return taxon if taxon == "1" else str(int(taxon) + copy * 2_000_000)

    with tarfile.open(DATA / "taxonomy/taxdump.tar.gz") as archive:
        for name, second in (("nodes.dmp", moved), ("names.dmp", marked)):
            lines = archive.extractfile(name).read().decode().splitlines(keepends=True)
            rows = [line.split("\t|\t", 2) for line in lines]
            with (folder / name).open("w") as out:
                for copy in range(COPIES):
                    out.writelines(
                        f"{moved(a, copy)}\t|\t{second(b, copy)}\t|\t{rest}"
                        for a, b, rest in rows
                        if a != "1" or not copy
                    )


def write_ontology(folder: Path, size: int = 50_000) -> None:
    """MEDIC's 11,915 diseases, repeated under new ids and marked names."""
    with gzip.open(DATA / "diseases/medic.obo.gz", "rt") as stream:
        header, *terms = stream.read().split("[Term]")
    with (folder / "large.obo").open("w") as out:
        out.write(header)
        for at in range(size):
            copy, term = divmod(at, len(terms))
            text = re.sub(r"(MESH|OMIM):", rf"\g<0>{copy}x", terms[term])
            out.write(
                "[Term]"
                + re.sub(r'(?<=name: ).*|(?<=synonym: ").*', lambda m, copy=copy: marked(m[0], copy), text)
            )


def train_larger(kind: str, folder: Path) -> str:
    from normspark.concepts.settings import ConceptSettings
    from normspark.genes.settings import GeneSettings
    from normspark.taxa.settings import TaxonSettings
    from normspark.training import train

    settings = {
        "gene": GeneSettings(gene_info=[folder / "gene_info"], base=MODELS / "gene"),
        "taxon": TaxonSettings(taxdump=folder),
        "concept": ConceptSettings(ontology=folder / "large.obo"),
    }
    started = time.perf_counter()
    train(settings[kind], folder / kind, embeddings=MODELS / "embeddings")
    return f"{time.perf_counter() - started:.0f} s, {peak_gigabytes():.1f} GB"


def annotation(models: Sequence[Path], texts: list[str]) -> list[str]:
    annotator = normspark.load(*models)
    annotator.annotate(WARM_UP)
    started = time.process_time()
    annotator.annotate(texts)
    rate = sum(map(len, texts)) / (time.process_time() - started)
    return [f"{rate / 1e6:.1f}", f"{peak_gigabytes():.2f} GB"]


def rows(scratch: Path) -> Iterator[list[str]]:
    texts = abstracts(18_000)
    some = texts[:6000]
    yield ["1,800 abstracts, four models", *alone(annotation, DEFAULT_MODELS, texts[:1800]), ""]
    yield ["18,000 abstracts", *alone(annotation, DEFAULT_MODELS, texts), ""]
    for times in (10, 400):
        joined = [" ".join(some[at : at + times]) for at in range(0, len(some), times)]
        yield [f"Texts of {times} abstracts each", *alone(annotation, DEFAULT_MODELS, joined), ""]
    for kind, default, write, larger in (
        ("gene", "gene", write_lexicon, "ten times the lexicon"),
        ("taxon", "taxon", write_taxdump, "ten times the taxonomy"),
        ("concept", "habitat", write_ontology, "50,000 concepts, from their names alone"),
    ):
        yield [f"The {default} model alone", *alone(annotation, [MODELS / default], some), ""]
        write(scratch)
        training = alone(train_larger, kind, scratch)
        yield [f"With {larger}", *alone(annotation, [scratch / kind], some), training]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="normspark-") as scratch_folder:
        print_table(["Input", "Million characters/s", "Peak memory", "Training"], rows(Path(scratch_folder)))
