"""Large XML files that are a long list of records, read in pieces cut at the end of a record.

pugixml reads no DTD and expands no entity beyond XML's own five and character references.
"""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from pugixml import pugi

from normspark.errors import InputError
from normspark.formats.files import MAX_RECORD_BYTES, too_large

_PIECE_BYTES = 1 << 17  # small enough for a piece and its tree to stay in the processor's cache
_KEEP_SPACES = pugi.PARSE_DEFAULT | pugi.PARSE_WS_PCDATA  # as between <i>two</i> <b>words</b>
_TEXT = pugi.XPathQuery("string()")
_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+(<([A-Za-z_][\w:.-]*)[^<>]*>)",
    re.DOTALL,
)


def root_name(head: bytes) -> str | None:
    """The root element, given the first bytes of a file; None if they are not XML."""
    return root[2].decode() if (root := _ROOT.match(head)) else None


def read_elements(name: str, stream: BinaryIO, records: Sequence[str]) -> Iterator[pugi.XPathNode]:
    """The children of the root element. Each is valid only until the next one is asked for.

    `records` names the elements after which the file may be cut, outermost first.
    """
    is_record = " or ".join(f"self::{record}" for record in records)
    # There are several roots where exports were joined end to end, and a record may be saved without one.
    query = pugi.XPathQuery(f"/*[{is_record}] | /*[not({is_record})]/*")
    tree = pugi.XMLDocument()
    for _ in _load_pieces(name, stream, records, tree):
        yield from select(tree, query)


def select(node: pugi.XPathNode | pugi.XMLNode, query: pugi.XPathQuery) -> list[pugi.XPathNode]:
    # A slice is made in one call. Iterating takes a call for each node and ends with a slow C++ exception.
    return query.evaluate_node_set(node)[:]


def strings(node: pugi.XPathNode, query: pugi.XPathQuery, value: pugi.XPathQuery = _TEXT) -> list[str]:
    """The text, or another value, of each node that the query selects."""
    return list(map(value.evaluate_string, select(node, query)))


def _load_pieces(
    name: str, stream: BinaryIO, records: Sequence[str], tree: pugi.XMLDocument
) -> Iterator[None]:
    pending = stream.read(_PIECE_BYTES)
    root = _find_root(name, pending)
    opening, closing, done = root[1], b"</%s>" % root[2], root.end()
    if root[2].decode() in records:
        opening, closing, done = b"", b"", root.start(1)
    pending = pending[done:]
    ends = [f"</{record}>".encode() for record in records]
    # Reading as much again as is pending keeps the work linear when a record spans many pieces.
    while more := stream.read(min(max(_PIECE_BYTES, len(pending)), MAX_RECORD_BYTES - len(pending))):
        pending += more
        cut = next((at + len(end) for end in ends if (at := pending.rfind(end)) >= 0), 0)
        # A cut inside a comment or a larger record does not parse, and a later one is tried.
        if cut and _load(tree, b"".join((opening, memoryview(pending)[:cut], closing))):
            yield
            pending, done = pending[cut:], done + cut
    result = _load(tree, opening + pending)
    if not result:
        raise _fault(name, result, pending, done, result.offset - len(opening), closing)
    yield


def _find_root(name: str, head: bytes) -> re.Match[bytes]:
    root = _ROOT.match(head)
    if b"<!ENTITY" in head[: root.start(1) if root else None]:
        raise InputError(
            f"{name}: declares XML entities, which are never expanded; write their text in place"
        )
    if not root:
        raise InputError(f"{name}: not an XML file; check the path")
    return root


def _load(tree: pugi.XMLDocument, piece: bytes) -> pugi.XMLParseResult:
    return tree.load_buffer(piece, len(piece), _KEEP_SPACES, pugi.ENCODING_UTF8)


def _fault(
    name: str, result: pugi.XMLParseResult, pending: bytes, done: int, at: int, closing: bytes
) -> InputError:
    ran_out = pending.find(b">", at + 1) < 0 and not pending.rstrip().endswith(closing)
    if ran_out and len(pending) == MAX_RECORD_BYTES:
        return too_large(f"{name}, byte {done:,}")
    if ran_out:
        return InputError(
            f"{name}: the file is truncated, with no {closing.decode()}; download or copy it again"
        )
    near = pending[max(0, at - 40) : at + 20].decode(errors="replace")
    return InputError(
        f"{name}, byte {done + at:,}, near {near!r}: malformed XML ({result.description().lower()}); "
        "correct it, or download it again"
    )
