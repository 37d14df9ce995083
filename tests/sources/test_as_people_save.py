import os
import quopri
import shutil
import zipfile
from pathlib import Path

import pytest
import zstandard

from sitelore import SiteloreError, scan
from tests.crawl.pages import SAMARA, TOMSK, contacts, home


def save(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def found(*inputs):
    return {os.path.basename(p.site): [place.name for place in p.places] for p in scan(*inputs)}  # noqa: PTH119


def mhtml(url, html, frame):
    part = (
        "--B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        "Content-Location: {}\r\n\r\n{}\r\n"
    )
    head = (
        f"From: <Saved by Blink>\r\nSnapshot-Content-Location: {url}\r\n"
        "Date: Tue, 3 Mar 2026 10:00:00 -0000\r\nMIME-Version: 1.0\r\n"
        'Content-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="B"\r\n\r\n'
    )
    parts = ((url, html), ("https://advert.example/", frame))
    return (
        head
        + "".join(part.format(at, quopri.encodestring(text.encode()).decode()) for at, text in parts)
        + "--B--"
    )


def test_mhtml(tmp_path):
    save(tmp_path, {"a.mhtml": mhtml("https://a.example/contacts", contacts(), contacts(TOMSK))})
    save(tmp_path, {"b.mhtml": mhtml("https://b.example/", contacts(TOMSK), "")})
    assert found(tmp_path) == {"a.example": ["Самара"], "b.example": ["Томск"]}
    assert scan(tmp_path / "a.mhtml")[0].captured == "2026-03-03"


@pytest.mark.parametrize("kind", ["zip", "gztar", "bztar", "xztar", "tar"])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"x/a.example/index.html": contacts(), "x/b.example/index.html": contacts(TOMSK)},
            {"a.example": ["Самара"], "b.example": ["Томск"]},
        ),
        ({"index.html": home({"/c.html": "Контакты"}), "c.html": contacts()}, {"firm.example": ["Самара"]}),
    ],
)
def test_a_packed_folder_is_read_as_the_folder(tmp_path, kind, files, expected):
    packed = shutil.make_archive(tmp_path / "firm.example", kind, save(tmp_path / "files", files))
    assert found(packed) == expected
    assert scan(packed)[0].places[0].evidence[0].origin.startswith(packed)


def test_a_zip_writes_nothing_outside_and_a_document_is_no_site(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
        packed.writestr(f"../../../..{tmp_path}/index.html", contacts())
    assert list(found(tmp_path / "a.zip").values()) == [["Самара"]]
    assert not (tmp_path / "index.html").exists()
    with zipfile.ZipFile(tmp_path / "a.epub", "w") as packed:
        packed.writestr("mimetype", "application/epub+zip")
        packed.writestr("a.html", contacts())
    with pytest.raises(SiteloreError):
        scan(tmp_path / "a.epub")


@pytest.mark.parametrize("start", [b"\x7fELF\0\0\0\n", b"MIME-Version: 1.0\nContent-Type: text/html\n\n"])
def test_a_file_with_a_page_inside_is_no_page(tmp_path, start):
    with pytest.raises(SiteloreError):
        scan(save(tmp_path, {"a.bin": start + contacts().encode()}) / "a.bin")


@pytest.mark.parametrize(
    ("marks", "extra", "sites"),
    [
        (
            (
                "<!-- saved from url=(0018)https://a.example/ -->",
                "<!-- saved from url=(0018)https://b.example/ -->",
            ),
            {},
            ["a.example", "b.example"],
        ),
        (
            (
                '<link rel=canonical href="https://a.example/">',
                '<link rel=canonical href="https://b.example/">',
            ),
            {},
            ["a.example", "b.example"],
        ),
        (("", ""), {"А_files/a.png": "", "Б_files/b.png": ""}, ["А.html", "Б.html"]),
    ],
)
def test_two_firms_saved_into_one_folder(tmp_path, marks, extra, sites):
    save(tmp_path, {"А.html": marks[0] + contacts(SAMARA), "Б.html": marks[1] + contacts(TOMSK)} | extra)
    assert found(tmp_path) == dict(zip(sites, (["Самара"], ["Томск"]), strict=True))


@pytest.mark.parametrize("parts", ["index_files", "index.files", "index-Dateien"])
def test_a_foreign_frame_places_nothing(tmp_path, parts):
    page = home() + f'<iframe src="{parts}/contacts.html"></iframe>'
    assert found(save(tmp_path / "site", {"index.html": page, f"{parts}/contacts.html": contacts()})) == {
        "site": []
    }


def test_httracks_stub_gives_way_to_the_page_that_it_leads_to(tmp_path):
    stub = (
        '<HTML><HEAD><TITLE>Page has moved</TITLE><META HTTP-EQUIV="Refresh" CONTENT="0; URL=ru/index.html">'
    )
    [profile] = scan(save(tmp_path / "a.example", {"index.html": stub, "ru/index.html": home()}))
    assert profile.title == "Окна"


def test_one_unreadable_file_does_not_fail_a_folder(tmp_path, run):
    deep = "<html>" + "<div>" * 16_000
    save(
        tmp_path / "site", {"index.html": deep, "contacts.html": contacts(), "cut.html.gz": b"\x1f\x8b\x08xx"}
    )
    (tmp_path / "site" / "link.html").symlink_to("nowhere")
    done = run("scan", "site")
    assert (done.returncode, "Самара" in done.stdout, "unreadable file" in done.stderr) == (0, True, True)


def test_a_tar_file_under_zstandard(tmp_path):
    tape = shutil.make_archive(tmp_path / "tape", "tar", save(tmp_path / "files", {"index.html": contacts()}))
    save(tmp_path, {"a.example.tar.zst": zstandard.compress(Path(tape).read_bytes())})
    assert found(tmp_path / "a.example.tar.zst") == {"a.example": ["Самара"]}


def test_pages_saved_as_html_only_are_told_by_their_names(tmp_path):
    page = "<html><title>{}: контакты</title><footer>Наш адрес: {}</footer>".format
    save(
        tmp_path, {"Окна_ контакты.html": page("Окна", SAMARA), "Двери_ контакты.html": page("Двери", TOMSK)}
    )
    assert found(tmp_path) == {"Окна_ контакты.html": ["Самара"], "Двери_ контакты.html": ["Томск"]}


@pytest.mark.parametrize("link", ["https://static.a.example", "../static.a.example"])
def test_a_mirror_with_its_scripts_on_a_subdomain(tmp_path, link):
    shell = f'<html><div id="root"></div><script src="{link}/js/app.js"></script>'
    script = f'h("footer",{{children:"{SAMARA}"}})'
    save(tmp_path, {"a.example/index.html": shell, "static.a.example/js/app.js": script})
    assert found(tmp_path) == {"a.example": ["Самара"]}
