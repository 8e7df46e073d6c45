"""The error that users can put right themselves."""


class InputError(ValueError):
    """Bad input. The message names the file, the cause and the cure."""

    def __init__(self, source: object, cause: str, cure: str) -> None:
        super().__init__(str(source), cause, cure)
        self.source = str(source)
        self.cause = cause
        self.cure = cure

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}. {self.cure}."
