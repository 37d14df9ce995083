"""An honest firm's page, and the parts with which to spoil it."""

import json

from tests.sites import FILLER, page, profile_of

TITLE = "Пластиковые окна"
DESCRIPTION = '<meta name="description" content="Ставим окна и двери">'
TEXT = f"<h1>Пластиковые окна</h1><p>Ставим пластиковые окна и двери. {FILLER}</p>"
FOOTER = "<footer>Наш офис: г. Самара, ул. Садовая, д. 5. Тел. {}</footer>"


def meta(name, content):
    return f'<meta name="{name}" content="{content}">'


def tag_link(href, hreflang=""):
    relation = f'rel="alternate" hreflang="{hreflang}"' if hreflang else 'rel="canonical"'
    return f'<link {relation} href="{href}">'


def json_ld(kind="Organization", **properties):
    data = {"@context": "https://schema.org", "@type": kind, **properties}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def markup(city, street, kind="Organization"):
    return json_ld(kind, name=TITLE, address={"addressLocality": city, "streetAddress": street})


def firm(body="", head="", title=TITLE, phone="+7 (846) 200-10-20", footer=FOOTER, path="", tags=DESCRIPTION):
    return page(TEXT + body + footer.format(phone), title, path, tags + head)


def codes(*pages):
    return [finding.code for finding in profile_of(*pages).findings]
