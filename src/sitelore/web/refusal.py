"""What the server declines to do, and any error in the visitor's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sitelore.language.wording import DEFAULT_LANGUAGE, Wording, wording
from sitelore.model.errors import SiteloreError
from sitelore.model.message import Message
from sitelore.places.resolve import UnknownPlaceError


class RefusalError(SiteloreError):
    def __init__(self, status: int, code: str, **params: object) -> None:
        self.status, self.code, self.params = status, code, params  # the code is a key of [refusal]
        super().__init__(told(self, wording()))


class BadUploadError(SiteloreError):
    pass


def said(message: Message, words: Wording) -> str:
    """A message that names an option of the command line has other words on the page."""
    name = message.code.rpartition(".")[2]
    is_reworded = name in words.table("on_the_page")
    return words(f"on_the_page.{name}", **message.params) if is_reworded else words.message(message)


def told(error: SiteloreError, words: Wording) -> str:
    """An error that has only English words gives way to a general sentence in other languages."""
    if isinstance(error, RefusalError):
        return words(f"refusal.{error.code}", **error.params)
    if error.message:
        return said(error.message, words)
    if isinstance(error, UnknownPlaceError):
        return words("refusal.unknown-place")
    if words.language == DEFAULT_LANGUAGE:
        return str(error)
    return words("refusal.bad-file" if isinstance(error, BadUploadError) else "refusal.other")


@contextmanager
def reading_upload(path: Path, name: str) -> Iterator[None]:
    """Its errors name the file as its owner does."""
    try:
        yield
    except RefusalError:
        raise
    except SiteloreError as error:
        renamed = BadUploadError(str(error).replace(str(path), name))
        if coded := error.message:
            params = {key: value.replace(str(path), name) for key, value in coded.params.items()}
            renamed.message = Message(coded.code, params)
        raise renamed from error
