"""The stages of `run` that make models. Each is skipped while its settings and files are unchanged."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from normspark import storage
from normspark.annotator import ALGORITHM_VERSION
from normspark.config import EMBEDDINGS, Config
from normspark.digests import digest
from normspark.embeddings.settings import CorpusSettings
from normspark.errors import InputError
from normspark.pipeline.corpus import build_corpus
from normspark.pipeline.frames import DOCUMENTS
from normspark.pipeline.location import LocalLocation, Location
from normspark.pipeline.outputs import built_aside
from normspark.pipeline.session import Engine
from normspark.progress import say, say_counts
from normspark.training import train


class Trainer:
    def __init__(self, engine: Engine, config: Config, scratch: Path, retrain: bool) -> None:
        self.engine, self.config, self.scratch, self.retrain = engine, config, scratch, retrain

    def train_all(self, documents: Callable[[], Location]) -> None:
        """`documents` is called only if a corpus is needed, so new PubMed files alone train nothing."""
        # Reading every training file first reports a missing one before any long work.
        models = {name: self.config.completed(settings) for name, settings in self.config.models.items()}
        keys = {name: digest(settings) for name, settings in models.items()}
        embeddings = self._embed(documents)
        taxa = self._trained_taxa()
        for name, settings in sorted(models.items(), key=lambda item: item[1].kind != "taxa"):
            feeds = embeddings, taxa if settings.kind == "genes" else None
            key = keys[name], [storage.describe(feed).fingerprint for feed in feeds if feed]
            folder = self._stage(name, key, partial(train, settings, embeddings=feeds[0], taxa=feeds[1]))
            taxa = taxa or (folder if settings.kind == "taxa" else None)

    def _trained_taxa(self) -> Path | None:
        folders = (self.engine.locate(uri).to_local(self.scratch) for uri in self.config.trained.values())
        return next((folder for folder in folders if storage.describe(folder).kind == "TaxonModel"), None)

    def _embed(self, documents: Callable[[], Location]) -> Path | None:
        settings = self.config.embeddings
        if settings is None:
            return None
        corpus = self.config.completed(self.config.corpus)
        corpus_key = None if settings.pretrained else digest(corpus)

        def embed(out: Path) -> None:
            from normspark.embeddings.train import train_embeddings  # gensim takes a second to import

            shards = self._corpus(corpus, corpus_key, documents) if corpus_key else None
            say_counts("Word vectors", train_embeddings(shards, settings, out))

        return self._stage(EMBEDDINGS, [corpus_key, settings], embed)

    def _corpus(self, settings: CorpusSettings, key: str, documents: Callable[[], Location]) -> Path:
        folder = self.engine.locate(self.config.store) / "corpus"  # where executors can write
        if not self.retrain and folder.exists() and _read_stamp(folder) == key:
            say("corpus: up to date")
        else:
            _stamp(folder).delete()
            spark = self.engine.spark
            say_counts("Corpus", build_corpus(spark, DOCUMENTS.read(spark, [documents()]), settings, folder))
            _stamp(folder).write_json(key)
        return folder.to_local(self.scratch)

    def _stage(self, name: str, key: object, make: Callable[[Path], object]) -> Path:
        """Returns the model on the driver's disk."""
        location = self.engine.locate(self.config.model_uri(name))

        def stamp_of(folder: Path) -> str:
            return digest([key, ALGORITHM_VERSION, storage.describe(folder).fingerprint])

        if not self.retrain and location.exists():
            folder = location.to_local(self.scratch)
            with suppress(InputError):  # a damaged model is trained again
                if _read_stamp(location) == stamp_of(folder):
                    say(f"{name}: up to date")
                    return folder
        if isinstance(location, LocalLocation):
            make(folder := location.path)
        else:
            with built_aside(location) as aside:
                make(folder := self.scratch / name)
                (aside / name).upload(folder)
        _stamp(location).write_json(stamp_of(folder))
        return folder


def _stamp(output: Location) -> Location:
    return output.parent / f".{output.name}.stamp"


def _read_stamp(output: Location) -> str | None:
    return _stamp(output).read_json() if _stamp(output).exists() else None
