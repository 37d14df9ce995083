"""Something to tell a person, before it is put into a language."""

from msgspec import Struct

LIST_SEPARATOR = " | "


class Message(Struct, frozen=True):
    code: str  # a key of [messages] in each language's catalogue, or "table.key"
    params: dict[str, str] = {}

    @classmethod
    def of(cls, code: str, **params: object) -> "Message":
        texts = {k: LIST_SEPARATOR.join(v) if isinstance(v, list) else str(v) for k, v in params.items()}
        return cls(code, texts)
