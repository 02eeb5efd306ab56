"""Reads and inflates bodies, within the limit."""

from aiohttp import StreamReader
from multidict import CIMultiDictProxy

from leakward.gateway.serving.refusal import RefusalError
from leakward.payloads import MAX_DEPTH, compression
from leakward.payloads.limits import Budget, TooLargeError

_CODECS = {"gzip": "gzip", "x-gzip": "gzip", "deflate": "deflate", "br": "brotli", "zstd": "zstd"}


class _Room(Budget):
    def __init__(self, limit: int) -> None:
        super().__init__(0)
        self._limit = limit

    def room_to_inflate(self, size: int) -> int:
        return self._limit


def content_encoding(headers: CIMultiDictProxy[str]) -> str:
    return ",".join(headers.getall("Content-Encoding", ()))


def too_large(limit: int) -> RefusalError:
    return RefusalError(
        413, "too_large", f"The request is over Leakward's limit of {limit >> 20} MiB (gateway.max_body_mib)."
    )


async def read_up_to(stream: StreamReader, limit: int) -> bytes:
    """Stops once it has more than ``limit``, and leaves the rest in the stream."""
    chunks, size = [], 0
    while size <= limit and (chunk := await stream.readany()):
        chunks.append(chunk)
        size += len(chunk)
    return b"".join(chunks)


def inflated(data: bytes, encoding: str, limit: int) -> bytes | None:
    """``None`` for an unknown encoding, and for content that is not wholly what the header says."""
    names = [name for part in encoding.lower().split(",") if (name := part.strip()) not in ("", "identity")]
    if len(names) > MAX_DEPTH or not _CODECS.keys() >= set(names):
        return None
    for name in reversed(names):
        codec = "zlib" if name == "deflate" and compression.is_zlib(data) else _CODECS[name]
        try:
            result = compression.inflate(codec, data, _Room(limit))
        except TooLargeError:
            raise too_large(limit) from None
        if not result.complete or result.trailing:
            return None
        data = result.data
    return data
