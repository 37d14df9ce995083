"""The errors that a user is meant to read."""

from sitelore.model.message import Message


class SiteloreError(Exception):
    """Something that the user can mend. The text is one line that names the input and the cause."""

    message: Message | None = None  # the same, where it can be put into other languages
