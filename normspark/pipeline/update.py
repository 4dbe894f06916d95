"""Build the next release of a store, stage by stage, and publish it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cached_property, partial

from pyspark.sql import SparkSession

from normspark.annotator import ALGORITHM_VERSION
from normspark.config import ReleaseSettings
from normspark.errors import NormsparkError
from normspark.pipeline import ledger
from normspark.pipeline.changes import CAUSES, Changes, Side, compare, write_changes
from normspark.pipeline.checkpoints import Checkpoints
from normspark.pipeline.checks import CheckError, check_tables
from normspark.pipeline.derived import Increment, write_derived
from normspark.pipeline.frames import parquet_files
from normspark.pipeline.lease import Lease
from normspark.pipeline.location import Location
from normspark.pipeline.manifest import Counts, Manifest, ModelUse
from normspark.pipeline.records import parse, stage_records
from normspark.pipeline.reuse import Reuse, annotate_files, assemble_mentions, files_to_annotate
from normspark.pipeline.series import Plan
from normspark.pipeline.session import Engine
from normspark.pipeline.shipping import ModelFolders, ship
from normspark.pipeline.store import Store
from normspark.progress import say_counts

FILES_PER_CORE = 32  # annotated between two checkpoints: minutes of work
HARMLESS_LOSS = 25  # documents; an ordinary daily file deletes about as many, however small the store


class LossError(NormsparkError):
    """The release would lose so many documents that a person must confirm it."""

    exit_code = 4


class Update:
    def __init__(self, engine: Engine, store: Store, lease: Lease, plan: Plan) -> None:
        self.engine, self.store, self.lease, self.plan = engine, store, lease, plan
        self.previous = store.current()
        self.before = store.releases / self.previous.id if self.previous else None
        self.base = self.before if plan.applied else None  # the release whose records are kept
        self.built = store.work / "release"
        self.stage = Checkpoints(engine, store.work / "done", lease).stage

    @property
    def spark(self) -> SparkSession:
        return self.engine.spark

    def documents(self) -> Location:
        """The table with every input file applied."""
        if self.base and not self.plan.due:
            return self.base / "documents"
        _ = self._counts
        return self.built / "documents"

    def is_needed(self, uses: Sequence[ModelUse], settings: ReleaseSettings) -> bool:
        return (
            self.previous is None
            or self.previous.inputs != self.plan.sources
            or set(self._earlier_models()) != set(uses)
            or not self._pairs_alike(settings)
        )

    def _pairs_alike(self, settings: ReleaseSettings) -> bool:
        earlier = self.previous.settings["cooccurrences"] if self.previous else None
        return earlier == settings.cooccurrences.model_dump()

    def publish(
        self, models: ModelFolders, uses: Sequence[ModelUse], settings: ReleaseSettings, accept_loss: bool
    ) -> Manifest:
        counts = self._counts
        changes = self._compare(uses)
        by_cause = changes.by_cause if changes else dict.fromkeys(CAUSES, 0) | {"new": counts.kept}
        if not accept_loss:
            self._guard_against_loss(by_cause["deleted"], settings.max_loss)
        reuse = self._reuse(uses, changes)
        annotated, files = self._write_mentions(models, uses, reuse)
        with ThreadPoolExecutor(1) as beside:  # both are many short jobs, which leave cores idle
            checked = beside.submit(check_tables, self.spark, self.built, counts)
            derived = self._derive(models, settings, reuse, files)
        try:
            rows = checked.result() | derived
        except CheckError:
            self.store.work.delete()  # the next run must not take up faulty stages
            raise
        now = datetime.now(UTC)
        manifest = Manifest(
            id=self.store.next_id(now),
            created=now.isoformat(timespec="seconds"),
            previous=self.previous.id if self.previous else None,
            partial=self.plan.partial,
            algorithm_version=ALGORITHM_VERSION,
            counts=counts,
            changes=by_cause | {"annotated": annotated},
            rows=rows,
            settings=settings.model_dump(),
            models=list(uses),
            inputs=self.plan.sources,
        )
        self.lease.confirm()
        self.store.publish(self.built, manifest)
        return manifest

    @cached_property
    def _staged(self) -> ledger.Staged:
        folder, due = self.store.work / "records", self.plan.due

        def read() -> int:
            folder.make_folder()
            if not due:
                return 0
            return stage_records(parse(self.spark, due, len(self.plan.applied)).drop("spans"), folder)

        key = self.before and self.before.name, self.plan.sources
        return ledger.Staged(folder, self.stage(f"Reading {len(due):,} input file(s)", key, [folder], read))

    @cached_property
    def _counts(self) -> Counts:
        """Writes the documents."""
        staged, scratch = self._staged, self.store.work / "ledger"

        def apply() -> dict[str, object]:
            return ledger.apply_records(self.spark, staged, self.base, self.built, scratch).model_dump()

        outputs = [self.built / ledger.CURRENT, self.built / ledger.OLDER, scratch]
        counts = Counts(**self.stage("Applying versions and deletes", None, outputs, apply))
        counts += self.previous.counts if self.previous and self.base else Counts()
        say_counts("In all", counts.flat())
        return counts

    def _earlier_models(self) -> list[ModelUse]:
        """Those of the previous release whose mentions this normspark would also find."""
        if self.previous and self.previous.algorithm_version == ALGORITHM_VERSION:
            return self.previous.models
        return []

    def _compare(self, uses: Sequence[ModelUse]) -> Changes | None:
        if not self.before:
            return None
        earlier = self._earlier_models()
        old, new = Side(self.before, _shared(earlier, uses)), Side(self.built, _shared(uses, earlier))
        folder = self.store.work / "changes"

        def find() -> dict[str, object]:
            # Under the same scopes, only a document that the new files name can have changed.
            base = self.base if set(old.models) == set(new.models) else None
            only = ledger.touched_ids(self.spark, self._staged, base) if base else None
            return write_changes(compare(self.spark, old, new, only), folder)

        found = self.stage("Finding what changed", [old.models, new.models], [folder], find)
        return Changes.read(self.spark, folder, found)

    def _guard_against_loss(self, lost: int, max_loss: float) -> None:
        held = self.previous.counts.kept if self.previous else 0
        if lost > max(HARMLESS_LOSS, max_loss * held):
            raise LossError(
                f"{self.store.root}: the release would lose {lost:,} of {held:,} documents, so it was not "
                "published; check the mirror, or confirm with --accept-loss"
            )

    def _reuse(self, uses: Sequence[ModelUse], changes: Changes | None) -> Reuse | None:
        earlier = self._earlier_models()
        shared = frozenset(model.fingerprint for model in _shared(uses, earlier))
        if not (self.before and changes and shared):
            return None
        # A new baseline also lays the mentions out anew, which gathers up a year of small files.
        in_place = bool(self.base) and len(shared) == len(uses) == len(earlier) and changes.stale.are_few
        return Reuse(self.before / "mentions", shared, changes, in_place)

    def _write_mentions(
        self, models: ModelFolders, uses: Sequence[ModelUse], reuse: Reuse | None
    ) -> tuple[int, list[Location]]:
        """Returns the number of documents annotated, and the files that were not carried in place."""
        files = files_to_annotate(self.built / "documents", uses, reuse)
        size = FILES_PER_CORE * self.spark.sparkContext.defaultParallelism
        parts = [files[first : first + size] for first in range(0, len(files), size)]
        fresh: list[Location] = []
        annotated = 0
        for number, part in enumerate(parts, 1):
            folder = self.store.work / f"fresh-{number}"
            work = partial(annotate_files, self.spark, part, uses, ship(self.spark, models), reuse, folder)
            key = uses, ALGORITHM_VERSION, [file.name for file in part]
            annotated += self.stage(f"Annotating, part {number} of {len(parts)}", key, [folder], work)
            fresh += parquet_files(folder)
        out = self.built / "mentions"
        assemble = partial(assemble_mentions, self.spark, fresh, reuse, self._counts.kept, out)
        names = self.stage("Gathering the mentions", [uses, len(parts)], [out], assemble)
        return annotated, [out / name for name in names]

    def _derive(
        self, models: ModelFolders, settings: ReleaseSettings, reuse: Reuse | None, files: Sequence[Location]
    ) -> dict[str, int]:
        increment = None
        if reuse and reuse.in_place and self._pairs_alike(settings):
            increment = Increment(files, reuse.changes.stale_ids if reuse.changes.outdates_mentions else None)
        derive = partial(
            write_derived, self.spark, self.built, models, settings.cooccurrences, self.before, increment
        )
        return self.stage(
            "Checking, and deriving tables", settings.cooccurrences, [self.built / "cooccurrences"], derive
        )


def _shared(models: Sequence[ModelUse], others: Sequence[ModelUse]) -> list[ModelUse]:
    fingerprints = {other.fingerprint for other in others}
    return [model for model in models if model.fingerprint in fingerprints]
