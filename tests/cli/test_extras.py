import subprocess
import sys

import pytest

OPTIONAL = "dask distributed fastapi filelock osmium pyarrow s3fs starlette tantivy uvicorn xstatic"
WITHOUT_EXTRAS = f"""
import sys
sys.modules.update(dict.fromkeys({OPTIONAL!r}.split()))  # which makes each import fail
from sitelore.cli import main
main()
"""


@pytest.fixture
def base(tmp_path, db):
    """Runs a command as if no extra were installed."""

    def base(*arguments):
        command = [sys.executable, "-c", WITHOUT_EXTRAS, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return base


def test_the_main_jobs_need_no_extra(base, examples):
    for arguments in (["--help"], ["audit", examples / "okna-volga.example"], ["export", "-o", "a.xlsx"]):
        done = base(*arguments)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("search a", "search"),
        ("serve --port=0", "web"),
        ("scan a.warc --cluster=local --output=a", "cluster"),
    ],
)
def test_a_missing_extra_names_its_install_command(base, command, extra):
    assert base(*command.split()).stderr.endswith(f'pip install ".[{extra}]"\n')
