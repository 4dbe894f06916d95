"""`run` and `refresh`: bring a store up to date with a configuration."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from normspark.config import Config
from normspark.errors import InputError
from normspark.formats.mesh import read_mesh
from normspark.pipeline.inputs import find_inputs
from normspark.pipeline.location import LocalLocation
from normspark.pipeline.manifest import ModelUse
from normspark.pipeline.series import plan_update
from normspark.pipeline.session import Engine
from normspark.pipeline.shipping import ModelFolders
from normspark.pipeline.store import Store
from normspark.pipeline.update import Update
from normspark.progress import say, say_counts
from normspark.selection import Scope


@dataclass(frozen=True)
class Options:
    """By default, those of `refresh`."""

    train: bool = False
    retrain: bool = False
    publish: bool = True
    accept_loss: bool = False


def bring_up_to_date(engine: Engine, config: Config, options: Options) -> dict[str, Any]:
    """Returns the summary for a scheduler."""
    store = Store(engine.locate(config.store))
    with store.writing() as lease, tempfile.TemporaryDirectory(prefix="normspark-") as scratch:
        at_start = store.current_id()
        store.recover()
        _fetch(config, options)
        scopes = _resolve_scopes(config)
        files = find_inputs(map(engine.locate, config.pubmed))
        previous = store.current()
        partial = config.partial or bool(config.fetch and config.fetch.newest)
        update = Update(
            engine, store, lease, plan_update(previous.inputs if previous else [], files, partial)
        )
        if options.train:
            from normspark.pipeline.retraining import Trainer  # the daily job imports no training code

            Trainer(engine, config, Path(scratch), options.retrain).train_all(update.documents)
        if not options.publish:
            return {"status": "trained"}

        names = [*config.trained, *config.models]
        models = ModelFolders([engine.locate(config.model_uri(name)) for name in names], Path(scratch))
        uses = _scoped(dict(zip(names, models.uses, strict=True)), config, scopes)
        if previous and not update.is_needed(uses, config.release):
            current = previous
        else:
            current = update.publish(models, uses, config.release, options.accept_loss)
        pruned = store.tidy(config.release.keep)

    if current.id == at_start:
        say(f"Nothing is new; release {current.id} stays in force")
        return {"status": "up_to_date", "release": current.id, "pruned": pruned}
    say_counts("Documents", current.changes)
    say_counts("Rows", current.rows)
    say(f"Published {store.releases / current.id}")
    facts = current.model_dump(include={"previous", "counts", "changes", "rows"})
    return {"status": "published", "release": current.id, **facts, "pruned": pruned}


def _fetch(config: Config, options: Options) -> None:
    if not config.fetch:
        return
    from normspark.fetch.mirror import mirror_pubmed
    from normspark.fetch.resources import download_resources

    if options.train and config.data:
        say_counts("Model inputs", download_resources(config.fetch, LocalLocation.of(config.data).path))
    say_counts("PubMed files", mirror_pubmed(config.fetch, LocalLocation.of(config.pubmed[0]).path))


def _resolve_scopes(config: Config) -> dict[str, Scope]:
    needs_mesh = any(scope.needs_mesh for scope in config.scopes.values())
    mesh = read_mesh(config.mesh) if config.mesh and needs_mesh else None
    return {name: scope.resolve(mesh) for name, scope in config.scopes.items()}


def _scoped(uses: dict[str, ModelUse], config: Config, scopes: dict[str, Scope]) -> list[ModelUse]:
    for name, scope in scopes.items():
        uses[name] = uses[name].model_copy(
            update={"scope": scope, "unindexed": config.scopes[name].unindexed}
        )
    distinct = list(dict.fromkeys(uses.values()))
    if len({use.fingerprint for use in distinct}) < len(distinct):
        raise InputError("one model is named twice, with different scopes; name it once")
    return distinct
