"""The errors that a user is meant to read."""


class SiteloreError(Exception):
    """Something that the user can mend. The message is one line that names the input and the cause."""
