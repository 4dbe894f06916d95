"""Speed on one core, each figure beside its peer."""

import gzip
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import normspark
from benchmarks.common import (
    BASELINE_FILE,
    DATA,
    DEFAULT_MODELS,
    MODELS,
    UPDATE_FILE,
    WARM_UP,
    abstracts,
    alone,
    print_table,
)
from normspark.formats.documents import read_records
from normspark.formats.ontology import read_ontology

ABSTRACTS = 6000
NAMES = 10_000
ONTOLOGY = DATA / "biotopes/bb4/OntoBiotope_BioNLP-OST-2019.obo"


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def our_annotation(texts: list[str], per_call: int) -> float:
    annotator = normspark.load(*DEFAULT_MODELS)
    annotator.annotate([WARM_UP])
    return cpu_seconds(
        lambda: [annotator.annotate(texts[at : at + per_call]) for at in range(0, len(texts), per_call)]
    )


def gilda_annotation(texts: list[str]) -> float:
    from benchmarks.gilda_peer import build_grounder, gilda_annotate

    grounder = build_grounder(
        [DATA / f"genes/gene_info/{name}.gene_info.gz" for name in ("Homo_sapiens", "Mus_musculus")]
    )
    gilda_annotate(grounder, WARM_UP)
    return cpu_seconds(lambda: [gilda_annotate(grounder, text) for text in texts])


def our_ingest() -> float:
    def read() -> None:
        for path in BASELINE_FILE, UPDATE_FILE:
            with path.open("rb") as stream:
                list(read_records(str(path), stream, {}))

    return cpu_seconds(read)


def peer_ingest() -> float:
    from pubmed_parser import parse_medline_xml

    return cpu_seconds(lambda: [list(parse_medline_xml(str(path))) for path in (BASELINE_FILE, UPDATE_FILE)])


def batched(names: list[str]) -> list[list[str]]:
    """The first call also pays for fresh memory, of which the peer takes much more."""
    return [names[:NAMES], names[-NAMES:]]


def our_linking(names: list[str]) -> list[float]:
    annotator = normspark.load(MODELS / "habitat")
    annotator.link([WARM_UP])
    return [cpu_seconds(partial(annotator.link, part)) for part in batched(names)]


def peer_linking(names: list[str], labels: list[str]) -> list[float]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.neighbors import NearestNeighbors

    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3))
    index = NearestNeighbors(n_neighbors=1, metric="cosine", algorithm="brute").fit(
        vectorizer.fit_transform(labels)
    )
    index.kneighbors(vectorizer.transform([WARM_UP]))
    return [
        cpu_seconds(lambda part=part: index.kneighbors(vectorizer.transform(part))) for part in batched(names)
    ]


def unseen_names(labels: list[str]) -> list[str]:
    """Distinct phrases of two to four words from abstracts, none of them a name in the ontology."""
    choose, known, names = random.Random(0), {label.lower() for label in labels}, dict[str, None]()
    with gzip.open(DATA / "abstracts/microbiology-0.jsonl.gz") as lines:
        for line in 2 * list(lines):
            words = [
                word
                for word in json.loads(line)["abstract"].lower().split()
                if word.isalpha() and len(word) > 3
            ]
            at = choose.randrange(len(words) + 1)
            if (name := " ".join(words[at : at + choose.randint(2, 4)])) and name not in known:
                names[name] = None
    return list(names)[: 2 * NAMES]


def start_up_seconds() -> float:
    code = f"import sys, normspark; normspark.load(*sys.argv[1:]).annotate([{WARM_UP!r}])"
    seconds = []
    for _ in range(3):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", code, *DEFAULT_MODELS], check=True)
        seconds.append(time.perf_counter() - started)
    return sorted(seconds)[1]


def compared(work: str, count: int, unit: str, ours: float, peer: str, theirs: float) -> list[str]:
    return [
        work,
        f"{count / ours:,.0f} {unit}/s",
        f"{peer}: {count / theirs:,.0f}/s",
        f"{theirs / ours:.1f}x",
    ]


def rows() -> Iterator[list[str]]:
    texts = abstracts(ABSTRACTS)
    gilda = alone(gilda_annotation, texts)
    yield compared(
        "Annotating, four models",
        ABSTRACTS,
        "abstracts",
        alone(our_annotation, texts, ABSTRACTS),
        "Gilda",
        gilda,
    )
    singly = alone(our_annotation, texts[:300], 1) * ABSTRACTS / 300
    yield compared("The same, one abstract a call", ABSTRACTS, "abstracts", singly, "Gilda", gilda)
    yield compared(
        "Reading PubMed XML", 50_788, "records", alone(our_ingest), "pubmed_parser", alone(peer_ingest)
    )
    labels = [
        name for concept in read_ontology(ONTOLOGY).under(["OBT:000001"]).concepts for name in concept.names
    ]
    names = unseen_names(labels)
    titles = "Linking 10,000 unseen names", "The next 10,000"
    for title, ours, theirs in zip(
        titles, alone(our_linking, names), alone(peer_linking, names, labels), strict=True
    ):
        yield compared(title, NAMES, "names", ours, "TF-IDF", theirs)
    yield ["Loading four models, and one abstract", f"{start_up_seconds():.2f} s", "", ""]


if __name__ == "__main__":
    print_table(["Work", "normspark", "Peer", "Ratio"], rows())
