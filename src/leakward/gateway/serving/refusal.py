"""An answer that the gateway gives in the provider's place."""


class RefusalError(Exception):
    """Its message goes to the client, and quotes nothing of the call."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code
