"""BioCreative II's gene mentions: a folder with a `.in` file of sentences, GENE.eval and ALTGENE.eval."""

from collections import defaultdict
from pathlib import Path

from normspark.errors import InputError
from normspark.formats.annotated import Annotation, Document
from normspark.formats.files import open_text

ALTERNATIVE = "gene_alternative"  # the type of the other spans that the annotators accepted


def read_bc2gm(folder: Path) -> list[Document]:
    """A document for each sentence."""
    sources = sorted(folder.glob("*.in"))
    if len(sources) != 1:
        raise InputError(f"{folder} needs exactly one .in file; give BC2GM's train or test folder")
    with open_text(sources[0]) as lines:
        texts = dict(line.strip().partition(" ")[::2] for line in lines if line.strip())
    marked: dict[str, list[Annotation]] = defaultdict(list)
    for name, kind in (("GENE.eval", "gene"), ("ALTGENE.eval", ALTERNATIVE)):
        with open_text(folder / name) as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        sentence, offsets = line.split("|")[:2]
                        marked[sentence].append(Annotation((_span(texts[sentence], offsets),), kind, ()))
                except (ValueError, LookupError):
                    raise InputError(
                        f"{folder / name}, line {number}: not `sentence|start end|text` for a sentence of "
                        f"{sources[0].name}; give the files as BioCreative published them"
                    ) from None
    return [Document(sentence, text, annotations=tuple(marked[sentence])) for sentence, text in texts.items()]


def _span(text: str, offsets: str) -> tuple[int, int]:
    """The corpus's offsets skip white space and include the end."""
    visible = [at for at, character in enumerate(text) if not character.isspace()]
    first, last = map(int, offsets.split())
    return visible[first], visible[last] + 1
