"""The TOML file that describes a whole job."""

import os
import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, ValidationInfo, model_validator
from pydantic_core import ErrorDetails

from normspark import uris
from normspark.concepts.settings import ConceptSettings
from normspark.embeddings.settings import CorpusSettings, EmbeddingSettings
from normspark.errors import InputError
from normspark.fetch.settings import FetchSettings
from normspark.formats.files import open_text
from normspark.genes.settings import GeneSettings
from normspark.release.settings import DerivedSettings
from normspark.selection import Selection
from normspark.settings import Settings
from normspark.taxa.settings import TaxonSettings

S = TypeVar("S", bound=Settings)

EMBEDDINGS = "embeddings"  # their folder among those of the models
_VARIABLE = re.compile(r"\$\{(\w+)\}")


def _from_file(uri: str, info: ValidationInfo) -> str:
    return uris.resolve(uri, info.context["folder"]) if info.context else uri


Uri = Annotated[str, Field(min_length=1), AfterValidator(_from_file)]
Uris = Annotated[list[Uri], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Name = Annotated[str, Field(pattern=r"^\w[\w-]*$")]
ModelSettings = Annotated[ConceptSettings | GeneSettings | TaxonSettings, Field(discriminator="kind")]


class ScopeSettings(Selection):
    unindexed: bool = Field(True, description="Whether records that have no MeSH yet are in scope")


class ReleaseSettings(Settings):
    keep: int = Field(5, ge=2, description="Releases to keep; the current and the previous always stay")
    max_loss: float = Field(0.02, ge=0, le=1, description="The share of documents that may go unconfirmed")
    cooccurrences: DerivedSettings = DerivedSettings()


class Config(Settings):
    pubmed: Uris = Field(min_length=1, description="The mirror; or any input files, folders and globs")
    partial: bool = Field(False, description="Accept a gap in the file numbers, or a mix of years")
    store: Uri = Field(description="Where releases are published")
    models_dir: Uri | None = Field(
        None, description="Where `run` trains to; by default `models` in the store"
    )
    mesh: Path | None = Field(None, description="NLM's MeSH descriptor file, for scopes and for the corpus")
    holdout: list[Path] = Field([], description="Corpora that are kept out of the corpus and of every model")
    data: Uri | None = Field(None, description="With `[fetch]`: where `run` downloads the models' inputs to")
    trained: dict[Name, Uri] = Field({}, description="Models to use as they are: a name and a folder each")
    fetch: FetchSettings | None = None
    corpus: CorpusSettings = CorpusSettings()
    embeddings: EmbeddingSettings | None = None
    models: dict[Name, ModelSettings] = Field({})
    scopes: dict[Name, ScopeSettings] = Field({})
    release: ReleaseSettings = ReleaseSettings()

    @model_validator(mode="after")
    def _parts_fit_together(self) -> Self:
        names = self.models.keys() | self.trained.keys()
        faults = {
            "there is no model; add a [models.NAME] or a [trained] table": not names,
            "[models] and [trained] share a name; rename one": self.models.keys() & self.trained.keys(),
            f"no model may be named {EMBEDDINGS}; rename it": EMBEDDINGS in names,
            f"[scopes] names no model; the models are {', '.join(sorted(names))}": self.scopes.keys() - names,
            "[corpus] is of no use without [embeddings]; add that table, which may be empty": (
                "corpus" in self.model_fields_set and not self.embeddings
            ),
            "[fetch] writes to one local folder; give that as pubmed": self.fetch
            and (self.pubmed[1:] or not all(map(uris.is_local, [*self.pubmed, self.data or ""]))),
        }
        for message, is_present in faults.items():
            if is_present:
                raise ValueError(message)
        return self

    def completed(self, settings: S) -> S:
        """The corpus's or a model's settings, with the top-level keys that all of them share."""
        own = dict(settings)
        shared: dict[str, Any] = {"holdout": [*self.holdout, *own["holdout"]]}
        if "mesh" in own:
            shared["mesh"] = own["mesh"] or self.mesh
        return settings.model_copy(update=shared)

    def model_uri(self, name: str) -> str:
        return self.trained.get(name) or f"{self.models_dir or self.store + '/models'}/{name}"


def read_settings(path: Path, kind: type[S], variables: Mapping[str, str] | None = None) -> S:
    """Read a TOML file. Relative paths start at its folder.

    `${NAME}` is a path: from `variables`, the environment or the file's `[variables]` table, in that order.
    """
    try:
        with open_text(path) as stream:
            content = tomllib.loads(stream.read())
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{path}: not valid TOML: {error}; correct it (a Windows path goes in single quotes)"
        ) from None
    folder = path.absolute().parent
    defaults = content.pop("variables", {})
    if not isinstance(defaults, dict):
        raise InputError(f"{path}, variables: must be a table of names and paths")

    def value_of(match: re.Match[str]) -> str:
        if given := (variables or {}).get(match[1]) or os.environ.get(match[1]):
            return uris.resolve(given, Path.cwd())
        if match[1] not in defaults:
            raise InputError(f"{path}: {match[0]} is not set; set it in the environment or under [variables]")
        return str(defaults[match[1]])

    try:
        settings = kind.model_validate(_expand(content, value_of), context={"folder": folder})
    except ValidationError as error:
        # A misspelt key comes first, because it also makes the key that was meant go missing.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise InputError(f"{path}{_describe(fault, kind)}") from None
    return _with_paths_from(folder, settings)


def _expand(value: Any, value_of: Any) -> Any:
    match value:
        case str():
            return _VARIABLE.sub(value_of, value)
        case list():
            return [_expand(item, value_of) for item in value]
        case dict():
            return {key: _expand(item, value_of) for key, item in value.items()}
    return value


def _with_paths_from(folder: Path, value: Any) -> Any:
    match value:
        case Path():
            return Path(uris.resolve(str(value), folder))
        case list():
            return [_with_paths_from(folder, item) for item in value]
        case dict():
            return {key: _with_paths_from(folder, item) for key, item in value.items()}
        case Settings():
            given = {name: getattr(value, name) for name in value.model_fields_set}
            return value.model_copy(update=_with_paths_from(folder, given))
    return value


def _describe(fault: ErrorDetails, kind: type[Settings]) -> str:
    steps = [str(step) for step in fault["loc"]]
    if steps[:1] == ["models"]:
        del steps[2:3]  # pydantic puts the model's kind there
    place = f", {'.'.join(steps)}" if steps else ""
    match fault["type"]:
        case "extra_forbidden":
            schema = kind.model_json_schema()
            keys = {key for part in (schema, *schema.get("$defs", {}).values()) for key in part["properties"]}
            if steps[-1] in keys:
                return f"{place}: unknown key in this table; move it to the table that it belongs to"
            nearest = get_close_matches(steps[-1], keys, n=1)
            return f"{place}: unknown key; " + (f"did you mean {nearest[0]}?" if nearest else "remove it")
        case "missing":
            return f"{place}: is missing; add it"
        case "union_tag_not_found" | "union_tag_invalid":
            return f'{place}: give kind as "concepts", "genes" or "taxa"'
    return f"{place}: {fault['msg'].removeprefix('Value error, ')}"
