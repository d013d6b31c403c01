"""The one error that users meet."""


class TurnwrightError(Exception):
    """A refusal. Its text is one plain sentence that names the cause, and nothing was changed."""
