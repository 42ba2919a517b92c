"""How long jobs and one-off remarks reach whoever is watching."""


class Progress:
    """Silent. Each front end overrides what it can show."""

    def step(self, task: str, done: float) -> None:
        """`done` runs from 0 to 1, and a task always ends with 1 unless it fails."""

    def note(self, message: str) -> None:
        """Something that the user should be told once."""


SILENT = Progress()
