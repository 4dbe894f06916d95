"""A folder of releases, and the pointer to the one in force."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from normspark.errors import InputError
from normspark.pipeline.lease import Lease, leased
from normspark.pipeline.location import LocalLocation, Location
from normspark.pipeline.manifest import FORMAT_VERSION, MANIFEST, Manifest, read_manifest, read_versioned

MARKER, POINTER, LINK = "store.json", "CURRENT", "current"


class Store:
    def __init__(self, root: Location) -> None:
        self.root = root
        self.releases, self.work, self.leases = root / "releases", root / "work", root / "leases"
        self._publishing = self.work / "publishing.json"

    def require(self) -> None:
        if not (self.root / MARKER).exists():
            raise InputError(f"{self.root}: is not a store; give the folder that `run` or `refresh` wrote")
        read_versioned(self.root / MARKER)

    def ids(self) -> list[str]:
        """Oldest first."""
        return [name for name in self.releases.names() if self._is_release(name)]

    def current_id(self) -> str | None:
        pointer = self.root / POINTER
        return pointer.read_bytes().decode(errors="replace").strip() if pointer.exists() else None

    def current(self) -> Manifest | None:
        release_id = self.current_id()
        return None if release_id is None else self.manifest(release_id)

    def manifest(self, release_id: str) -> Manifest:
        if not self._is_release(release_id):
            known = ", ".join(self.ids()) or "none"
            raise InputError(f"{self.root}: has no release {release_id!r}; it has {known}")
        return read_manifest(self.releases / release_id)

    def next_id(self, created: datetime) -> str:
        """A serial number, since clocks can step back, and a time, since stores can be made again."""
        serial = max((int(name.partition("-")[0]) for name in self.ids()), default=0) + 1
        return f"{serial:06}-{created:%Y%m%dT%H%M%SZ}"

    @contextmanager
    def writing(self) -> Iterator[Lease]:
        """Make the store if need be, and hold its lease."""
        if not (self.root / MARKER).exists():
            self._create()
        self.require()
        with leased(self.leases, self.root) as lease:
            yield lease

    def publish(self, built: Location, manifest: Manifest) -> None:
        (built / MANIFEST).write_json(manifest.model_dump(mode="json"))
        self._publishing.write_json({"id": manifest.id, "previous": manifest.previous})
        built.rename(self.releases / manifest.id)
        self.switch(manifest.id)

    def recover(self) -> None:
        """Finish a publication that was cut short after its release was in place."""
        release_id = self.current_id()
        if self._publishing.exists():
            intent = self._publishing.read_json()
            if intent["previous"] == release_id and self._is_release(intent["id"]):
                release_id = intent["id"]
        if release_id is not None:
            self.switch(self.manifest(release_id).id)
        elif self.ids():
            raise InputError(f"{self.root}: {POINTER} is missing; name a release with `releases rollback`")

    def switch(self, release_id: str) -> None:
        if self.current_id() != release_id:
            (self.root / POINTER).write_bytes(f"{release_id}\n".encode())
        if isinstance(self.root, LocalLocation):
            link, draft = self.root.path / LINK, self.root.path / f".{LINK}.draft"
            # Where names ignore case, the link would be the pointer itself; some disks have no links.
            if link.is_symlink() or not link.exists():
                draft.unlink(missing_ok=True)
                with suppress(PermissionError):
                    draft.symlink_to(f"{self.releases.name}/{release_id}")
                    draft.replace(link)

    def tidy(self, keep: int) -> list[str]:
        """Remove finished work, and all but the newest releases, the current one and its predecessor."""
        current = self.current()
        spared = {current.id, current.previous} if current else set()
        pruned = [name for name in self.ids()[:-keep] if name not in spared]
        for name in pruned:
            (self.releases / name).rename(self.work / "pruned" / name)  # so that none is ever half there
        self.work.delete()
        return pruned

    def _is_release(self, name: str) -> bool:
        serial = name.partition("-")[0]
        return len(serial) == 6 and serial.isdecimal() and (self.releases / name / MANIFEST).exists()

    def _create(self) -> None:
        status = self.root.status()
        if status and not status.is_folder:
            raise InputError(f"{self.root}: is a file; give a folder for the store")
        ours = {self.releases.name, self.work.name, self.leases.name, POINTER, LINK}
        names = set(self.root.names())
        if MARKER not in names and (taken := sorted(ours & names)):
            raise InputError(f"{self.root}: holds {taken[0]}, but is not a store; choose another folder")
        (self.root / MARKER).write_json({"format_version": FORMAT_VERSION})
