"""Get models to the executors: once to each, where every Python worker maps the same files into memory."""

import tarfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pyspark import SparkFiles
from pyspark.sql import SparkSession

from normspark import storage
from normspark.annotator import Annotator
from normspark.errors import InputError, NormsparkError
from normspark.model import Model
from normspark.pipeline.location import Location
from normspark.pipeline.manifest import ModelUse


class ModelFolders(Mapping[str, Model]):
    """Models on the driver's disk, by fingerprint. Each is opened only when asked for."""

    def __init__(self, locations: Sequence[Location], scratch: Path) -> None:
        self.folders: dict[str, Path] = {}
        self.uses: list[ModelUse] = []  # one for each location
        for location in locations:
            if not location.exists():
                raise InputError(f"{location}: no such model; train it first, or check the path")
            folder = location.to_local(scratch)
            found = storage.describe(folder)
            if not found.entity_types:
                raise InputError(f"{location} holds {found.kind}, not a concept, gene or taxon model")
            storage.verify(folder)
            self.folders[found.fingerprint] = folder
            self.uses.append(ModelUse(**vars(found)))

    def __getitem__(self, fingerprint: str) -> Model:
        return Annotator.load(self.folders[fingerprint]).models[fingerprint]

    def __iter__(self) -> Iterator[str]:
        return iter(self.folders)

    def __len__(self) -> int:
        return len(self.folders)


@dataclass(frozen=True)
class Shipment:
    """Where an executor finds each model: under a name that Spark resolves, or at an absolute path."""

    places: tuple[tuple[str, str], ...]

    @lru_cache(maxsize=1)  # noqa: B019 - a worker keeps the models between tasks
    def open(self) -> Annotator:
        annotator = Annotator.load(*(SparkFiles.get(place) for _, place in self.places))
        if list(annotator.models) != [fingerprint for fingerprint, _ in self.places]:
            raise NormsparkError("a model was trained again while it was in use; run again")
        return annotator


def ship(spark: SparkSession, models: ModelFolders) -> Shipment:
    context = spark.sparkContext
    if str(context.master).partition("[")[0] == "local":
        return Shipment(tuple((name, str(folder)) for name, folder in models.folders.items()))
    places = []
    for fingerprint, folder in models.folders.items():
        # Spark's own folder, because an executor that joins later fetches the archive then.
        archive = Path(SparkFiles.getRootDirectory(), "outgoing", f"model-{fingerprint}.tar")
        if not archive.exists():
            archive.parent.mkdir(exist_ok=True)
            with tarfile.open(archive, "w", dereference=True) as packed:
                packed.add(folder, "model")
            context.addArchive(str(archive))
        places.append((fingerprint, f"{archive.name}/model"))
    return Shipment(tuple(places))
