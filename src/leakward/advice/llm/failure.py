"""Why a question got no note."""


class NoNoteError(Exception):
    """The message gives the cause and what to do, and quotes neither the request nor the reply."""

    def __init__(self, message: str, *, final: bool = False) -> None:
        """``final`` if the next question would fare no better."""
        super().__init__(message)
        self.final = final
