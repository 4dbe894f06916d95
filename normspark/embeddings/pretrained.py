"""Vectors trained elsewhere."""

import pickle
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.utils import SaveLoad

from normspark.embeddings.vectors import WordVectors
from normspark.errors import InputError
from normspark.text.forms import fold
from normspark.text.preprocess import Preprocessor

GENSIM_SUFFIXES = {".kv", ".model", ".wordvectors"}


def read_pretrained(path: Path) -> WordVectors:
    """Read word2vec's text format, its binary format (`.bin`), or gensim's own, which is a pickle.

    The name decides, never the content, so that no file is unpickled unless the user calls it gensim's.
    """
    if not path.is_file():
        raise InputError(f"{path}: no such file of word vectors")
    try:
        if path.suffix in GENSIM_SUFFIXES:
            saved = SaveLoad.load(str(path))
            keyed = getattr(saved, "wv", saved)
        else:
            keyed = KeyedVectors.load_word2vec_format(
                str(path), binary=".bin" in path.suffixes, encoding="utf-8-sig"
            )
        terms = [fold(str(term)) for term in keyed.index_to_key]
    except (ValueError, EOFError, AttributeError, pickle.UnpicklingError) as error:
        raise InputError(
            f"{path} cannot be read as word vectors ({error}); word2vec's binary format must end in .bin, "
            f"and gensim's in one of {', '.join(sorted(GENSIM_SUFFIXES))}"
        ) from None
    # These formats list the most frequent term first and may keep no counts, so Zipf's law stands in.
    counts = 10 * len(terms) // np.arange(1, len(terms) + 1)
    return WordVectors.build(Preprocessor(), terms, counts, keyed.vectors)
