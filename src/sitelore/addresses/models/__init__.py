"""The trained models. `python -m tools.train_addresses` rebuilds them."""

import zlib
from pathlib import Path

from msgspec import msgpack

from sitelore.addresses.hmm import Parameters

_FOLDER = Path(__file__).parent


def load(model: str) -> Parameters:
    return msgpack.decode(zlib.decompress((_FOLDER / f"{model}.hmm").read_bytes()), type=Parameters)


def save(model: str, parameters: Parameters) -> None:
    (_FOLDER / f"{model}.hmm").write_bytes(zlib.compress(msgpack.encode(parameters), 9))
