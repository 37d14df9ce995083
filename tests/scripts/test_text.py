"""What is taken from a script, and what is left."""

import json

import pytest

from sitelore.document.scripts.text import find_text
from sitelore.model.document import Zone

NAMES = [f"Saint Kitts and Nevis{'s' * n}" for n in range(40)]


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ('jsx("p",{className:"a b",children:"Контакты"})', ["Контакты"]),
        ("jsxs(`p`,{children:[`Büro`,jsx(`br`,{}),`Kassel`]})", ["Büro", "Kassel"]),
        ('{href:"/catalog",children:"Каталог"}', ["Каталог"]),
        ('a="г.Омск,ул.Мира,д.5"', ["г.Омск,ул.Мира,д.5"]),
        ('createElement("h1",null,"Fresh bread")', ["Fresh bread"]),
        ('h("p",{class:"x"},"Fresh bread",-1)', ["Fresh bread"]),
        ('d(2,"p"),e(3,"Fresh bread"),f()', ["Fresh bread"]),
        ('t("Hauptstr. 5"),h("br"),t("Kassel")', ["Hauptstr. 5", "Kassel"]),
        ('rows=["Омск","ул. Ленина, 5"]', ["Омск", "ул. Ленина, 5"]),
        (r'children:"\u041e\u043c\u0441\u043a \ud83d\ude00 \xe9\ud83d"', ["Омск 😀 é"]),
        ("a.innerHTML=`<p>Hello ${n?`x`:'y'} there</p><p>Bye now</p>`", ["Hello there", "Bye now"]),
        ("document.write('<b>Tel</b><br>0561 12345')", ["Tel", "0561 12345"]),
        (
            """JSON.parse('{"about":"We bake bread every single morning."}')""",
            ["We bake bread every single morning."],
        ),
        ("!function(){" + "f({});" * 40 + 'c={phone:"8 846 200-11-22"}}()', ["8 846 200-11-22"]),
        # Quotes in comments and regular expressions do not put the rest out of step.
        ("""/* it's */ a=/["'`]/g;b=c/2;x={children:"Fresh bread"}/3 // "Old Road 5" """, ["Fresh bread"]),
    ],
)
def test_text_is_taken(code, lines):
    assert find_text(code).lines == lines


@pytest.mark.parametrize(
    ("code", "addresses"),
    [
        ('{city:"Kassel",zip:34117,street:"Lindenstraße",houseNumber:14}', ["Lindenstraße 14, 34117 Kassel"]),
        (
            '{"line1":"410 Alder St","city":"Boise","state":"ID","postal_code":"83702"}',
            ["410 Alder St, Boise, ID 83702"],
        ),
        ('{addressLine1:"410 Alder St",addressLine2:"Boise, ID"}', ["410 Alder St, Boise, ID"]),
        ('{address:"г. Омск, ул. Мира, 5",city:"Омск"}', ["г. Омск, ул. Мира, 5"]),
        ('{street:"9 Boise Avenue",city:"Boise"}', ["9 Boise Avenue, Boise"]),
        ('{officeAddress:"Ring 1, Ulm",legal_address:"Ring 2, Ulm"}', ["Ring 1, Ulm", "Ring 2, Ulm"]),
        ('[{street:"Ring 1",ort:"Ulm"},{street:"Weg 2",ort:"Hof"}]', ["Ring 1, Ulm", "Weg 2, Hof"]),
        ('{street:"Street",city:"City",zip:"ZIP code"}', []),
        ('{ipAddress:"10.0.0.1",emailAddress:"a@b.example"}', []),
    ],
)
def test_an_address_in_parts_is_put_together(code, addresses):
    assert find_text(code).addresses == addresses


@pytest.mark.parametrize(
    "code",
    [
        "/*! Copyright Widgets Ltd, 12 Mill Road, Leeds */",
        'notice="Free Software Foundation, 51 Franklin Street, Boston"',
        'jsx("input",{placeholder:"г. Омск, ул. Мира, 5"})',
        'placeholders:{address:"410 Alder St, Boise"}',
        'mockUsers=[{address:{street:"410 Alder St",city:"Boise"}}]',
        'reviews:[{text:"We had it brought to 410 Alder St, Boise."}]',
        'children:"123 Main Street, Springfield"',
        '{street:"Musterstraße 1",city:"Berlin"}',
        'jsx("option",{value:1,children:"Самара"})',
        '["Europe/Samara","(UTC+04:00) Samara, Izhevsk","America/Boise|MST MDT|70 60"]',
        json.dumps(NAMES),
        json.dumps([{"label": name, "phone": "+1 869 765 2917"} for name in NAMES]),
        'throw Error("Something went badly wrong in step 2")',
        '{bad:"The first argument has to be a number."}',
        '{d:"M10 20 L30 40",f:"700 12px Arial",c:"flex items-center gap-4 md:p-2"}',
    ],
    ids=lambda code: code[:30],
)
def test_what_is_not_the_sites_is_left(code):
    assert find_text(code).lines == []


def test_footers_and_headings_are_known():
    code = 'h("h2",null,"Our bread"),h("p",null,"Rye loaf"),'
    code += 'jsx("footer",{children:[f("b"),"Ring 1"]}),g(1,"Buns")'
    assert find_text(code).looks == {"Our bread": (Zone.MAIN, 2), "Ring 1": (Zone.FOOTER, 0)}


def test_links_and_files():
    found = find_text(
        'a={href:"/contacts",vk:"https://vk.com/spica",docs:"https://react.dev/x"};'
        'b="tel:+78462001122";import("./C.js")'
    )
    assert (found.links, found.files) == (
        ["/contacts", "https://vk.com/spica", "tel:+78462001122"],
        ["./C.js"],
    )


@pytest.mark.parametrize("unit", ["{", "[", "`${", '"\\', "'", "=/[", "/*", "}", "`\\", '"{\\"'])
def test_broken_code_gives_nothing(unit):
    assert find_text(unit * 5000).lines == []
