import pytest

from sitelore.document.urls import host_of, page_key, site_key


@pytest.mark.parametrize(
    ("url", "site", "key"),
    [
        ("https://WWW.Okna.Example/", "okna.example", ""),
        ("http://samara.okna.example/index.php", "samara.okna.example", ""),
        ("https://xn--80atjc.xn--p1ai/%D1%8F/?p=39#top", "окна.рф", "/я?p=39"),
        ("https://xn--a-rc4g.example/", "xn--a-rc4g.example", ""),
        ("https://ok.ru/group/123", "ok.ru/group/123", ""),
        ("http://user:pw@host.example/~ann/a.html", "host.example/~ann", "/a.html"),
        ("okna.example", "okna.example", ""),
        ("https://a.example:443/x", "a.example", "/x"),
        ("http://www.a.example:2082/x", "a.example:2082", "/x"),
        ("http://[::1]:81/", "[::1]:81", ""),
        ("https://a.example/%EA%EE%ed/", "a.example", "/%EA%EE%ED"),
        ("https://a.example/%D1%8F?p=%FF", "a.example", "/я?p=%FF"),
        ("https://a.example/c%231#top", "a.example", "/c%231"),
        ("https://facebook.com/profile.php?sk=about&id=17", "facebook.com/profile.php?id=17", ""),
        ("https://facebook.com/p/Okna-17/about", "facebook.com/p/okna-17", "/about"),
        ("https://facebook.com/people/Okna/17/", "facebook.com/people/okna/17", ""),
        ("https://de-de.facebook.com/Okna", "facebook.com/okna", ""),
        ("https://ru.linkedin.com/company/okna", "linkedin.com/company/okna", ""),
        ("https://m.vk.com/okna?w=1", "vk.com/okna", "?w=1"),
        (
            "https://sites.google.com/a/firm.example/okna/home",
            "sites.google.com/a/firm.example/okna",
            "/home",
        ),
        ("https://sites.google.com/firm.example/okna/home", "sites.google.com/firm.example/okna", "/home"),
        ("https://a.example/~anna/cv", "a.example/~anna", "/cv"),
        ("https://de.a.example/", "de.a.example", ""),
    ],
)
def test_different_pages_and_owners_get_different_keys(url, site, key):
    assert (site_key(url), page_key(url), site_key(site)) == (site, key, site)


@pytest.mark.parametrize(
    ("site", "host"), [("a.example:81/~b", "a.example"), ("[::1]", "[::1]"), ("[::1]:81", "[::1]")]
)
def test_the_host_of_a_site(site, host):
    assert host_of(site) == host
