"""How large a table may be. Each step of reading checks what it can, so that a refusal comes early."""

from dataclasses import dataclass

from leakward.model.errors import TooLargeError


@dataclass(frozen=True, slots=True)
class Bounds:
    rows: int | None = None
    columns: int | None = None
    size: int | None = None
    """In bytes, once it is expanded."""

    def check(self, name: str, *, rows: int = 0, columns: int = 0, size: int = 0) -> None:
        if self.columns and columns > self.columns:
            raise TooLargeError(f"{name}: it has {columns:,} columns, and the limit is {self.columns:,}.")
        if self.rows and rows > self.rows:
            raise TooLargeError(f"{name}: it has over {self.rows:,} rows, which is the limit.")
        if self.size and size > self.size:
            raise TooLargeError(f"{name}: it expands to over {self.size / (1 << 20):g} MiB, which is the limit.")
