"""HTTP downloads that resume, retry a bounded number of times, and appear only when checked and whole."""

import os
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from normspark.errors import NormsparkError
from normspark.fetch.settings import FetchSettings
from normspark.formats.checksums import hex_digest, parse_md5
from normspark.progress import say, step

MAX_FILE_BYTES = 8 << 30
MAX_PAGE_BYTES = 16 << 20
MAX_WAIT_SECONDS = 300

_PASSING = {408, 429, 500, 502, 503, 504}
_LINK = re.compile(r"""<a\s+href=["']?([^"'<>\s]++)[^<>]*>[^<]*</a>([^<\n]*)""", re.IGNORECASE)

T = TypeVar("T")


class DownloadError(NormsparkError):
    """A server could not supply a file. Running again may help, and keeps what has arrived."""


class _PassingFault(Exception):
    def __init__(self, cause: str, retry_after: int = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Client:
    def __init__(self, settings: FetchSettings, http: httpx.Client) -> None:
        self._settings = settings
        self._http = http
        self._stopped = threading.Event()

    def list_folder(self, url: str) -> dict[str, str]:
        """The names that an index page links to, each with what it says beside them: a date and a size."""
        page = self._retry(url, lambda: self._read(url)).decode(errors="replace")
        return {link.rpartition("/")[2]: " ".join(note.split()) for link, note in _LINK.findall(page)}

    def published_md5(self, url: str, file: Path) -> bytes | None:
        """The server's `.md5` file for `url`, if the local file matches it."""

        def read_checksum() -> bytes:
            if parse_md5(content := self._read(f"{url}.md5")) is None:
                raise _PassingFault("the answer holds no checksum")
            return content

        published = self._retry(f"{url}.md5", read_checksum)
        with file.open("rb") as stream:
            return published if hex_digest(stream, "md5") == parse_md5(published) else None

    def download(self, url: str, target: Path, check: Callable[[Path], T | None]) -> tuple[Path, T]:
        """A hidden file to be moved to `target`, and what `check` returned on accepting it."""
        part = target.with_name(f".{target.name}.part")
        part.parent.mkdir(parents=True, exist_ok=True)

        def attempt() -> tuple[Path, T]:
            self._resume(url, part)
            # This also catches a file that changed on the server between two parts of the download.
            if verdict := check(part):
                return part, verdict
            part.unlink()
            raise _PassingFault("the download does not match its checksum")

        return self._retry(url, attempt)

    def run(self, title: str, jobs: Sequence[Callable[[], str]]) -> Counter[str]:
        """Run jobs over a few connections and count their outcomes. The first failure stops the rest."""
        outcomes: Counter[str] = Counter()
        with step(title) as report, ThreadPoolExecutor(self._settings.connections) as pool:
            try:
                for future in as_completed([pool.submit(job) for job in jobs]):
                    outcomes[future.result()] += 1
                    report(outcomes.total(), len(jobs))
            except BaseException:
                self._stopped.set()
                pool.shutdown(cancel_futures=True)
                raise
        return outcomes

    def _resume(self, url: str, part: Path) -> None:
        have = part.stat().st_size if part.exists() else 0
        with self._get(url, have) as response:
            if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                return  # nothing is left to send
            with part.open("ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
                # Raw, because some servers label a .gz file as an encoding to be undone.
                for chunk in response.iter_raw():
                    file.write(chunk)
                    self._check_size(url, file.tell(), MAX_FILE_BYTES)
                file.flush()
                os.fsync(file.fileno())

    def _read(self, url: str) -> bytes:
        content = bytearray()
        with self._get(url) as response:
            for chunk in response.iter_bytes():
                content += chunk
                self._check_size(url, len(content), MAX_PAGE_BYTES)
        return bytes(content)

    def _check_size(self, url: str, size: int, limit: int) -> None:
        if self._stopped.is_set():
            raise CancelledError
        if size > limit:
            raise DownloadError(
                f"{shown(url)}: larger than the limit of {limit >> 20:,} MiB; check the address"
            )

    @contextmanager
    def _get(self, url: str, start: int = 0) -> Iterator[httpx.Response]:
        try:
            with self._http.stream(
                "GET", url, headers={"Range": f"bytes={start}-"} if start else {}
            ) as response:
                status = response.status_code
                cause = f"the server answered {status} {response.reason_phrase}"
                if status in _PASSING:
                    wait = response.headers.get("Retry-After", "")
                    raise _PassingFault(cause, int(wait) if wait.isdecimal() else 0)
                if not (
                    response.is_success or (start and status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)
                ):
                    raise DownloadError(f"{shown(url)}: {cause}; check the address in the fetch settings")
                yield response
        except (httpx.RequestError, httpx.InvalidURL) as error:
            raise _PassingFault(str(error) or type(error).__name__) from None

    def _retry(self, url: str, action: Callable[[], T]) -> T:
        def wait(state: RetryCallState) -> float:
            fault = state.outcome and state.outcome.exception()
            assert isinstance(fault, _PassingFault)
            backoff = self._settings.backoff * 2 ** (state.attempt_number - 1)
            seconds = min(max(backoff, fault.retry_after), MAX_WAIT_SECONDS)
            if state.attempt_number <= self._settings.retries:
                say(f"{shown(url)}: {fault}; trying again in {seconds:.0f} s")
            return seconds

        attempts = self._settings.retries + 1
        retrying = Retrying(
            self._sleep,
            stop_after_attempt(attempts),
            wait,
            retry_if_exception_type(_PassingFault),
            reraise=True,
        )
        try:
            return retrying(action)
        except _PassingFault as fault:
            raise DownloadError(
                f"{shown(url)}: {fault} (attempts: {attempts}); run again to go on from here"
            ) from None

    def _sleep(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise CancelledError


@contextmanager
def connect(settings: FetchSettings) -> Iterator[Client]:
    headers = {"User-Agent": "normspark", "Accept-Encoding": "identity"}
    with httpx.Client(headers=headers, timeout=settings.timeout, follow_redirects=True) as http:
        yield Client(settings, http)


def join_url(base: str, *parts: str) -> str:
    return "/".join([base.rstrip("/"), *parts])


def shown(url: str) -> str:
    """An address without the password that a private mirror's may hold."""
    return re.sub(r"//[^/]*@", "//", url)
