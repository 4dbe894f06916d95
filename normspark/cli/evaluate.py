import io
import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def evaluate(
    gold: Annotated[list[Path], typer.Argument(help="Annotated documents, or tables of a name and an id.")],
    model: Annotated[
        list[Path], typer.Option(help="A model's folder; repeat it to score several types together.")
    ],
    given_spans: Annotated[
        bool, typer.Option("--given-spans", help="Link the gold spans instead of finding any.")
    ] = False,
    train: Annotated[
        list[Path] | None, typer.Option(help="The examples, to split by seen and unseen concepts.")
    ] = None,
    errors: Annotated[Path | None, typer.Option(help="A TSV file to write every error to.")] = None,
) -> None:
    """Score models against annotated documents. Prints TSV, with 95% bootstrap intervals."""
    from normspark.annotator import Annotator
    from normspark.evaluation.evaluate import SCORE_COLUMNS, Evaluation
    from normspark.evaluation.mistakes import MISTAKE_COLUMNS, mistakes
    from normspark.formats.documents import read_annotated
    from normspark.formats.spreadsheet import write_tsv
    from normspark.progress import say
    from normspark.release.output_file import output_file

    documents, training = list(read_annotated(gold)), list(read_annotated(train or []))
    evaluation = Evaluation(Annotator.load(*model), documents, given_spans)
    if unknown := evaluation.gold.unknown:
        say(f"Gold ids that no model has count as misses: {len(unknown):,}, such as {unknown[0]}")
    write_tsv(SCORE_COLUMNS, evaluation.scores(training), sys.stdout)
    if errors:
        rows, text = mistakes(evaluation), io.StringIO()
        write_tsv(MISTAKE_COLUMNS, rows, text)
        with output_file(errors, signature="\t".join(MISTAKE_COLUMNS).encode()) as stream:
            stream.write(text.getvalue().encode())
        say(f"Wrote {len(rows):,} errors to {errors}")
