"""What can be wrong with a file as a whole."""

from pipeline.errors import PipelineError


class FileFault(PipelineError):
    """The file cannot be read at all, so skipping bad lines is no help."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


class NoHands(FileFault):
    """The file is about something else."""


class NotRead(NoHands):
    """The file may well hold hands, but not in a form that is read. The reason says what to do."""
