"""An XlsxWriter workbook that is streamed, keeps text as text, and fails as a file does."""

from collections.abc import Iterator
from contextlib import contextmanager
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import Any, BinaryIO

COLUMN_WIDTH = 22  # of those that are added to a user's list
MARK_COLOUR = "FFC7CE"  # of a cell that says "differs"
_BYTES_IN_MEMORY = 32 << 20
_OPTIONS = dict.fromkeys(("constant_memory", "use_zip64", "remove_timezone", "nan_inf_to_errors"), True)


@contextmanager
def workbook(out: BinaryIO) -> Iterator[Any]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # Not packed straight into `out`: after a failed write, the ZIP file is left to fail again at exit.
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as rows_folder,
        SpooledTemporaryFile(_BYTES_IN_MEMORY) as packed,
    ):
        book = Workbook(packed, {**_OPTIONS, "tmpdir": rows_folder})
        yield book
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        packed.seek(0)
        copyfileobj(packed, out)


def plain(text: str) -> str:
    """XlsxWriter takes a string within <r> and </r> for rich text, and writes it as raw XML."""
    return f"{text} " if text.endswith("</r>") else text
