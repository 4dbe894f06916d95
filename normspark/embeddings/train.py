"""Skip-gram vectors from a corpus, through gensim."""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from normspark import storage
from normspark.embeddings.corpus import PREPROCESSOR, SHARDS
from normspark.embeddings.pretrained import read_pretrained
from normspark.embeddings.settings import EmbeddingSettings
from normspark.embeddings.vectors import WordVectors
from normspark.errors import InputError
from normspark.progress import step
from normspark.text.preprocess import Preprocessor

_BYTES_PER_TERM = 700  # gensim's own estimate for its vocabulary, and our counts
_BLOCK_BYTES = 32 << 20


def train_embeddings(corpus: Path | None, settings: EmbeddingSettings, out: Path) -> dict[str, int]:
    """Train vectors on a corpus folder, or take the pretrained ones, and save them. Returns counts."""
    storage.check_replaceable(out)
    if settings.pretrained:
        vectors = read_pretrained(settings.pretrained)
    elif corpus is None or not (corpus / SHARDS).is_dir():
        raise InputError(
            f"{corpus or 'no corpus'}: give a folder that `normspark corpus` wrote, or pretrained vectors"
        )
    else:
        preprocessor = storage.load(corpus / PREPROCESSOR, Preprocessor)
        with step("Training word vectors") as report:
            vectors = train_vectors(sorted((corpus / SHARDS).glob("part-*")), preprocessor, settings, report)
    storage.save(vectors, out)
    return {"terms": len(vectors), "dimensions": vectors.vectors.shape[1]}


def train_vectors(
    shards: Sequence[Path],
    preprocessor: Preprocessor,
    settings: EmbeddingSettings,
    report: Callable[[float, float], None] = lambda done, total: None,
) -> WordVectors:
    counts = _count_terms(shards)
    total = counts.total()
    kept = dict(
        sorted(
            (item for item in counts.items() if item[1] >= settings.min_count),
            key=lambda item: (-item[1], item[0]),
        )
    )
    del counts
    if not kept:
        raise InputError("the corpus has no terms to learn from; widen the selection, or lower min_count")
    _check_memory(len(kept), settings.vector_size)

    model = Word2Vec(
        sg=1,
        vector_size=settings.vector_size,
        window=settings.window,
        min_count=0,
        alpha=settings.learning_rate,
        negative=settings.negative,
        sample=settings.subsampling,
        seed=settings.seed,
        workers=settings.workers or os.cpu_count() or 1,
    )
    model.build_vocab_from_freq(kept)
    with tempfile.TemporaryDirectory(prefix="normspark-") as scratch:
        joined = Path(scratch, "corpus.txt")  # `corpus_file` takes a single file
        with joined.open("wb") as target:
            for shard in shards:
                with shard.open("rb") as source:
                    shutil.copyfileobj(source, target)
        epochs = _EpochCounter(lambda done: report(done, settings.epochs))
        model.train(corpus_file=str(joined), total_words=total, epochs=settings.epochs, callbacks=[epochs])
    terms = model.wv.index_to_key
    return WordVectors.build(preprocessor, terms, np.array([kept[term] for term in terms]), model.wv.vectors)


def _count_terms(shards: Sequence[Path]) -> Counter[str]:
    """In Arrow, which is several times faster than gensim's own pass."""
    counts: Counter[str] = Counter()
    for shard in shards:
        with shard.open(encoding="utf-8") as stream:
            while lines := stream.readlines(_BLOCK_BYTES):
                terms = pc.value_counts(pc.ascii_split_whitespace(pa.array(lines)).flatten())
                counts.update(dict(zip(*(column.to_pylist() for column in terms.flatten()), strict=True)))
    del counts[""]
    return counts


def _check_memory(terms: int, vector_size: int) -> None:
    needed = terms * (2 * 4 * vector_size + _BYTES_PER_TERM)  # an input and an output vector of float32
    available = psutil.virtual_memory().available
    limit = Path("/sys/fs/cgroup/memory.max")  # a container's, which psutil does not see
    if limit.exists() and limit.read_text().strip().isdigit():
        available = min(available, int(limit.read_text()))
    if needed > available:
        raise InputError(
            f"{terms:,} terms of {vector_size:,} dimensions need about {needed / 1e9:,.1f} GB of memory, and "
            f"{available / 1e9:,.1f} GB is free; raise min_count, lower vector_size, or select less text"
        )


class _EpochCounter(CallbackAny2Vec):
    def __init__(self, report: Callable[[int], None]) -> None:
        self.report, self.done = report, 0

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.done += 1
        self.report(self.done)
