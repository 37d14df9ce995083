"""Keeps the server's file paths from its readers.

A saved page or folder that names no host is stored under its path. Readers know it by its file's name
and a hash, and see no folder in a file: URL, in the origin of a page or in an error.
"""

import os
import re
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

from msgspec import json

from sitelore.model.profile import Profile
from sitelore.store import Store

T = TypeVar("T")
_PATH = re.compile(r"[/\\]|[A-Za-z]:\\")
_PUBLIC_NAME = re.compile(r".*~[0-9a-f]{8}", re.DOTALL)
_SITE_THAT_IS_A_PATH = re.compile(rb'"site":"((?:/|(?:[A-Za-z]:)?\\\\)(?:[^"\\]|\\.)*)"')
_FOLDERS_OF_A_URL = re.compile(rb'file://[^"\s]*/')
_FOLDERS_OF_AN_ORIGIN = re.compile(rb'"origin":"(?:[^"\\]|\\.)*(?:/|\\\\)')
_FOLDERS_IN_A_TEXT = re.compile(r"(?<![\w:/.])(?:/|[A-Za-z]:\\)(?:[^/\\\s:]+[/\\])+")


def public_name(site: str) -> str:
    if not _PATH.match(site):
        return site
    name = site.replace("\\", "/").rpartition("/")[2]
    return f"{name}~{blake2b(site.encode(), digest_size=4).hexdigest()}"


def find_profile(store: Store, name: str) -> Profile | None:
    """By its public name too. The profile itself has the stored name."""
    if _PUBLIC_NAME.fullmatch(name):
        name = next((site for site in store.sites() if public_name(site) == name), name)
    return store.profile(name)


def concealed_json(record: object) -> bytes:
    data = _FOLDERS_OF_A_URL.sub(b"file:///", json.encode(record))
    data = _FOLDERS_OF_AN_ORIGIN.sub(b'"origin":"', data)
    for path in sorted(set(_SITE_THAT_IS_A_PATH.findall(data)), key=len, reverse=True):
        name = json.encode(public_name(json.decode(b'"%b"' % path)))[1:-1]
        data = name.join(re.split(rb"(?<![\w/.:])" + re.escape(path), data))
    return data


def concealed(record: T) -> T:
    data = concealed_json(record)
    return record if data == json.encode(record) else json.decode(data, type=type(record))


def concealed_text(text: str, store: Path) -> str:
    for folder in (store.absolute().parent, store.parent):  # these may have spaces, or be relative
        text = text.replace(f"{folder}{os.sep}", "") if folder.name else text
    return _FOLDERS_IN_A_TEXT.sub("", text)
