"""The trained models, and their index. `python -m tools.train_addresses` rebuilds both."""

import zlib
from functools import cache
from pathlib import Path

from msgspec import Struct, msgpack

from sitelore.addresses.hmm import Parameters

FALLBACK = "fallback"  # the model for countries that have no other; the rest are named for a language
_FOLDER = Path(__file__).parent

Signs = dict[str, tuple[str, ...]]  # what a text may hold, and the models or languages that it points to


class Index(Struct):
    """Enough of every pack to tell which a text needs, without loading any."""

    models: dict[str, str]  # by language
    scripts: dict[str, str]  # likewise
    letters: Signs  # these point to languages, and the rest to models
    words: Signs
    endings: Signs
    postcodes: Signs  # regular expressions
    countries: Signs


@cache
def index() -> Index:
    return msgpack.decode(zlib.decompress((_FOLDER / "index").read_bytes()), type=Index)


def load(model: str) -> Parameters:
    return msgpack.decode(zlib.decompress((_FOLDER / f"{model}.hmm").read_bytes()), type=Parameters)


def save(name: str, content: Parameters | Index) -> None:
    (_FOLDER / name).write_bytes(zlib.compress(msgpack.encode(content), 9))
