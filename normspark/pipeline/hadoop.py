"""Files on anything that Hadoop can reach, through the JVM of the running Spark session."""

import uuid
from pathlib import Path
from typing import Any

from py4j.java_gateway import JavaObject, is_instance_of
from pyspark import SparkContext
from pyspark.sql import SparkSession

from normspark.errors import NormsparkError
from normspark.pipeline.location import Entry, LocalLocation, Location
from normspark.uris import is_local


def locate(uri: str | Path) -> Location:
    """A local path, or a Hadoop URI; the second kind needs a running Spark session."""
    return LocalLocation.of(uri) if is_local(str(uri)) else HadoopLocation(str(uri).rstrip("/"))


def _hadoop() -> Any:
    jvm: Any = SparkContext._jvm
    return jvm.org.apache.hadoop


def _configuration() -> JavaObject:
    return SparkSession.active().sparkContext._jsc.hadoopConfiguration()


class HadoopLocation(Location):
    def _open(self) -> tuple[JavaObject, JavaObject]:
        path = _hadoop().fs.Path(self.uri)
        return path.getFileSystem(_configuration()), path

    @staticmethod
    def _entry(location: Location, status: JavaObject) -> Entry:
        return Entry(location, status.isDirectory(), status.getLen(), status.getModificationTime())

    def status(self) -> Entry | None:
        system, path = self._open()
        return self._entry(self, system.getFileStatus(path)) if system.exists(path) else None

    def _list(self) -> list[Entry]:
        system, path = self._open()
        statuses = system.listStatus(path) if system.isDirectory(path) else []
        return [self._entry(self / status.getPath().getName(), status) for status in statuses]

    def matches(self) -> list[Entry]:
        system, path = self._open()
        statuses = system.globStatus(path) or []
        return [self._entry(HadoopLocation(status.getPath().toString()), status) for status in statuses]

    def read_bytes(self) -> bytes:
        system, path = self._open()
        stream = system.open(path)
        try:
            return bytes(stream.readAllBytes())
        finally:
            stream.close()

    def write_bytes(self, content: bytes) -> None:
        self.parent.make_folder()
        system, folder = self.parent._open()
        folder = system.resolvePath(folder)  # through a mount table, to the system that holds it
        system = folder.getFileSystem(_configuration())
        fs = _hadoop().fs
        draft, path = fs.Path(folder, f".{self.name}.draft"), fs.Path(folder, self.name)
        # On a disk, Hadoop keeps checksums in a second file, and two renames are not one step.
        on_disk = is_instance_of(SparkContext._gateway, system, fs.LocalFileSystem)
        system = system.getRawFileSystem() if on_disk else system
        stream = system.create(draft, True)
        try:
            stream.write(content)
        finally:
            stream.close()
        if on_disk or not system.exists(path):
            self._require(system.rename(draft, path), "be written")
        else:
            gateway: Any = SparkContext._gateway
            options = gateway.new_array(fs.Options.Rename, 1)
            options[0] = fs.Options.Rename.OVERWRITE
            fs.FileContext.getFileContext(path.toUri(), _configuration()).rename(draft, path, options)

    def make_folder(self) -> None:
        system, path = self._open()
        self._require(system.isDirectory(path) or system.mkdirs(path), "be made")

    def rename(self, target: Location) -> None:
        target.parent.make_folder()
        system, path = self._open()
        self._require(system.rename(path, _hadoop().fs.Path(target.uri)), f"be renamed to {target}")

    def delete(self) -> None:
        system, path = self._open()
        self._require(system.delete(path, True) or not system.exists(path), "be deleted")

    def copy_file(self, target: Location) -> None:
        system, path = self._open()
        fs = _hadoop().fs
        fs.FileUtil.copy(system, path, system, fs.Path(target.uri), False, _configuration())

    def to_local(self, scratch: Path) -> Path:
        copy = scratch / uuid.uuid4().hex / self.name
        system, path = self._open()
        system.copyToLocalFile(False, path, _hadoop().fs.Path(LocalLocation.of(copy).uri), True)
        return copy

    def upload(self, source: Path) -> None:
        system, path = self._open()
        system.copyFromLocalFile(False, False, _hadoop().fs.Path(LocalLocation.of(source).uri), path)

    def _require(self, succeeded: bool, action: str) -> None:
        """Hadoop reports several failures by a result, not by an exception."""
        if not succeeded:
            raise NormsparkError(f"{self}: could not {action}; check the permissions and the free space")
