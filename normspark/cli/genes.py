from pathlib import Path
from typing import Annotated, Literal

import typer

app = typer.Typer()

Learner = Literal[
    "default", "naive-bayes", "maxent", "perceptron", "mira", "averaged-perceptron", "averaged-mira"
]
Paths = list[Path] | None


@app.command()
def genes(
    gene_info: Annotated[
        list[Path], typer.Option(help="An NCBI gene_info file, or a folder of them; repeatable.")
    ],
    out: Annotated[Path, typer.Option(help="The folder to write the model to.")],
    examples: Annotated[
        Paths, typer.Option(help="A corpus with genes marked and linked; repeatable.")
    ] = None,
    base: Annotated[Path | None, typer.Option(help="A trained model to give the new lexicon to.")] = None,
    taxa: Annotated[Path | None, typer.Option(help="The taxon model that tells a gene's species.")] = None,
    embeddings: Annotated[Path | None, typer.Option(help="Word vectors, for the tagger.")] = None,
    only_taxon: Annotated[
        list[int] | None, typer.Option(help="Link only this taxon's genes; repeatable.")
    ] = None,
    holdout: Annotated[Paths, typer.Option(help="Documents never to learn from; repeatable.")] = None,
    gene2pubmed: Annotated[Path | None, typer.Option(help="NCBI's gene2pubmed.")] = None,
    orthologs: Annotated[Path | None, typer.Option(help="NCBI's gene_orthologs.")] = None,
    history: Annotated[Path | None, typer.Option(help="NCBI's gene_history.")] = None,
    swissprot: Annotated[Path | None, typer.Option(help="UniProt's uniprot_sprot.dat.")] = None,
    famplex: Annotated[Path | None, typer.Option(help="FamPlex's grounding_map.csv.")] = None,
    bc2gm: Annotated[Path | None, typer.Option(help="The train folder of BC2GM, for the tagger.")] = None,
    unlabelled: Annotated[Paths, typer.Option(help="Plain abstracts on any subject; repeatable.")] = None,
    noisy: Annotated[Paths, typer.Option(help="Documents to use only the gene lists of; repeatable.")] = None,
    learner: Annotated[
        Learner, typer.Option(help="The default method, or a learner of the paper.")
    ] = "default",
    decomposed: Annotated[bool, typer.Option("--decomposed/--regular", help="The paper's features.")] = True,
    diseases: Annotated[
        Path | None, typer.Option(help="A disease ontology, for the paper's learners.")
    ] = None,
) -> None:
    """Train a model that finds genes and links them to NCBI Gene, each with its organism."""
    from normspark.genes.settings import GeneSettings
    from normspark.training import train

    settings = GeneSettings(
        gene_info=gene_info,
        examples=examples or [],
        base=base,
        holdout=holdout or [],
        gene2pubmed=gene2pubmed,
        orthologs=orthologs,
        history=history,
        swissprot=swissprot,
        famplex=famplex,
        bc2gm=bc2gm,
        unlabelled=unlabelled or [],
        noisy=noisy or [],
        only_taxa=only_taxon or [],
        learner=learner,
        decomposed=decomposed,
        diseases=diseases,
    )
    train(settings, out, embeddings, taxa)
