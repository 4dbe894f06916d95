"""The gene paper's learning curves and Tables 2 and 3, for human and mouse, on the pooled training corpora.

The scores are for classifying (mention, gene) pairs. They are not end-to-end scores.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np
from matplotlib.figure import Figure
from scipy.sparse import csr_array
from sklearn.metrics import precision_recall_fscore_support

from benchmarks.common import DATA, MODELS, ROOT, print_table
from normspark import storage
from normspark.embeddings.vectors import WordVectors
from normspark.formats.bc2gm import read_bc2gm
from normspark.formats.documents import held_out_ids
from normspark.genes.examples import Examples, distinct_documents
from normspark.genes.lexicon_building import build_lexicon
from normspark.genes.paper import PaperSpotter
from normspark.genes.paper_training import MISS_COST, Instances, disease_names
from normspark.genes.proposals import Scan
from normspark.genes.settings import GeneSettings
from normspark.genes.spotter_training import fit_tagger
from normspark.learning.linear import Learner, train_linear
from normspark.taxa.model import TaxonModel

GENES = DATA / "genes"
SETTINGS = GeneSettings(
    gene_info=[GENES / f"gene_info/{name}.gene_info.gz" for name in ("Homo_sapiens", "Mus_musculus")],
    examples=[
        GENES / name
        for name in (
            "nlm_gene/NLMgene_Train.PubTator",
            "gnormplus/GNormPlus_Train.PubTator",
            "biored/Train.PubTator",
        )
    ],
    holdout=[
        GENES / name
        for name in (
            "nlm_gene/NLMgene_Test.PubTator",
            "gnormplus/GNormPlus_Test.PubTator",
            "biored/Dev.PubTator",
        )
    ],
)
ORGANISMS = {"mouse": 10090, "human": 9606}
SIZES = 100, 200, 400, 800, 1600, 2400, 4000, 5600
DRAWS = 3
PLOT = ROOT / "build/gene-learning-curves.png"


@dataclass(frozen=True)
class Experiment:
    """A fifth of the documents is for testing, a fifth keeps its marks, the rest only their gene lists."""

    rows: dict[bool, csr_array]  # by whether the features are decomposed
    right: np.ndarray
    species: np.ndarray
    test: np.ndarray
    manual: np.ndarray
    noisy: np.ndarray

    def scores(
        self, learner: Learner, learnt: np.ndarray, tested: list[int], decomposed: bool = False
    ) -> np.ndarray:
        """Recall, precision and F1 on the test pairs of some species, in percent."""
        rows, test = self.rows[decomposed], self.test[np.isin(self.species[self.test], tested)]
        model = train_linear(learner, rows[learnt], self.right[learnt])
        found = rows[test] @ model.weights + model.bias > 0
        scores = precision_recall_fscore_support(self.right[test], found, average="binary", zero_division=0)
        return 100 * np.array(scores[:3])[[1, 0, 2]]

    def sampled(self, learner: Learner, size: int, learnt: list[int], tested: list[int]) -> np.ndarray:
        """The mean over a few random draws of marked pairs."""
        pool = self.manual[np.isin(self.species[self.manual], learnt)]
        draws = [np.random.default_rng(seed).permutation(pool)[:size] for seed in range(DRAWS)]
        return np.mean([self.scores(learner, draw, tested) for draw in draws], axis=0)


def prepare() -> Experiment:
    """As in the paper, the mentions are those of a tagger trained on BioCreative II's sentences."""
    taxa, vectors = (
        storage.load(MODELS / "taxon", TaxonModel),
        storage.load(MODELS / "embeddings", WordVectors),
    )
    lexicon = build_lexicon(SETTINGS, taxa.taxonomy, set())
    sentences = Examples.of(read_bc2gm(GENES / "bc2gm/train"))
    tagger = fit_tagger(sentences, Scan(sentences.batch, lexicon.gazetteer), vectors, miss_cost=MISS_COST)

    documents = distinct_documents(SETTINGS.examples, held_out_ids(SETTINGS.holdout))
    test, manual = documents[0::5], documents[1::5]
    examples = Examples.of(test + manual, listed=[each for at, each in enumerate(documents) if at % 5 > 1])
    spans = PaperSpotter(tagger).find(Scan(examples.batch, lexicon.gazetteer)).spans
    pairs = Instances.of(examples, spans, lexicon, taxa, disease_names(DATA / "diseases/medic.obo.gz"))
    role = np.searchsorted([len(test), len(test) + len(manual)], pairs.doc, "right")
    rows = {decomposed: pairs.rows(decomposed) for decomposed in (False, True)}
    used = np.unique(rows[True].indices)  # every fit is quicker without the empty columns
    rows = {decomposed: each[:, used] for decomposed, each in rows.items()}
    return Experiment(rows, pairs.right, pairs.species, *(np.flatnonzero(role == each) for each in range(3)))


def plot_curves(experiment: Experiment, path: Path) -> None:
    figure = Figure(figsize=(13, 4), layout="constrained")
    panels = {name: [species] for name, species in ORGANISMS.items()} | {"joint": list(ORGANISMS.values())}
    for axes, (title, species) in zip(figure.subplots(1, 3, sharey=True), panels.items(), strict=True):
        sizes = SIZES if len(species) > 1 else SIZES[:-1]
        for learner in get_args(Learner):
            curve = [experiment.sampled(learner, size, species, species)[2] for size in sizes]
            axes.plot(sizes, curve, marker=".", label=learner)
        axes.set(title=title, xlabel="training pairs", ylabel="pair F1 (%)")
    axes.legend()
    figure.savefig(path, dpi=80)


def table_2(experiment: Experiment) -> Iterator[list[object]]:
    for name, species in ORGANISMS.items():
        for size in (2400, 5600):
            scores = [
                experiment.sampled(each, size, [*ORGANISMS.values()], [species]) for each in get_args(Learner)
            ]
            yield [f"{name}, {size:,} pairs", *map(_cell, scores)]


def table_3(experiment: Experiment) -> Iterator[list[object]]:
    both = np.append(experiment.manual, experiment.noisy)
    for name, learnt, decomposed in (
        ("marked only, regular", experiment.manual, False),
        ("A: marked and noisy, regular", both, False),
        ("B: marked and noisy, decomposed", both, True),
    ):
        scores = [
            experiment.scores("maxent", learnt, [species], decomposed) for species in ORGANISMS.values()
        ]
        yield [f"{name} ({len(learnt):,} pairs)", *map(_cell, scores)]


def _cell(scores: np.ndarray) -> str:
    return " / ".join(f"{score:.1f}" for score in scores)


if __name__ == "__main__":
    prepared = prepare()
    print(f"{len(prepared.test):,} test pairs, {prepared.right[prepared.test].mean():.0%} of them positive\n")
    print_table(["Table 2: pair R / P / F1", *get_args(Learner)], table_2(prepared))
    print_table(["Table 3, maximum entropy: pair R / P / F1", *ORGANISMS], table_3(prepared))
    plot_curves(prepared, PLOT)
    print(f"Learning curves: {PLOT}")
