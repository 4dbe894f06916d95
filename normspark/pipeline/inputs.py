"""The input files of a Spark stage, in the order in which they apply."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256

from normspark.errors import InputError
from normspark.formats.documents import is_document_file, sidecar_names
from normspark.pipeline.location import Entry, Location
from normspark.pipeline.manifest import Source

MAX_FILE_BYTES = 512 << 20  # Spark hands a file to a task whole; NLM's largest are a fifth of this


@dataclass(frozen=True)
class InputFile:
    entry: Entry
    sidecars: dict[str, bytes]  # checksums and standoff annotations, by path

    @property
    def location(self) -> Location:
        return self.entry.location

    @property
    def source(self) -> Source:
        """What tells whether the file has changed, without reading it. A checksum outlives a copy."""
        signature = sha256(b"".join(self.sidecars.values()))
        if f"{self.location}.md5" not in self.sidecars:
            signature.update(str(self.entry.modified).encode())
        return Source(name=self.location.name, size=self.entry.size, signature=signature.hexdigest()[:16])


def find_inputs(locations: Iterable[Location]) -> list[InputFile]:
    """The files that paths, folders and globs name, each once, by name: the order of NLM's series."""
    entries = {entry.location: entry for location in locations for entry in _expand(location)}
    siblings = {folder: set(folder.names()) for folder in {location.parent for location in entries}}
    files = []
    for location in sorted(entries, key=lambda location: (location.name, location.uri)):
        beside = [name for name in sidecar_names(location.name) if name in siblings[location.parent]]
        sidecars = {str(location.parent / name): (location.parent / name).read_bytes() for name in beside}
        files.append(InputFile(entries[location], sidecars))
    return files


def require_readable(file: InputFile) -> None:
    """Refuse what Spark would pass over in silence, or could not hold."""
    if not file.entry.size:
        raise InputError(f"{file.location}: the file is empty; download it again or remove it")
    if file.entry.size > MAX_FILE_BYTES:
        raise InputError(f"{file.location}: over the limit of {MAX_FILE_BYTES >> 20} MiB a file; split it")
    if file.location.name.startswith(("_", ".")) or ":" in file.location.name:
        raise InputError(
            f"{file.location}: Spark reads no name with a colon or a leading _ or dot; rename it"
        )


def _expand(location: Location) -> Iterator[Entry]:
    status = location.status()
    if status and not status.is_folder:
        yield status
        return
    matches = [status] if status else location.matches()
    found = [entry for match in matches for entry in (match.location.files() if match.is_folder else [match])]
    found = [entry for entry in found if is_document_file(entry.location.name)]
    if not found:
        cause = "holds no input files" if status else "no such file or folder"
        raise InputError(f"{location}: {cause}; check the path")
    yield from found
