"""The sources of small invented sites that are empty without their scripts. bench/scripted.py builds them.

In each, @NAME@ stands for a part of the address, which the second build leaves out.
"""

from typing import NamedTuple


class Invented(NamedTuple):
    build: str  # the command, which leaves the site in out/
    city: str
    address: dict[str, str]
    files: dict[str, str]
    render: bool = False  # only a browser can read it


_VITE = "vite build --outDir out --logLevel error"
_NEXT_CONFIG = (
    "export default {output: 'export', trailingSlash: true, turbopack: {root: process.cwd() + '/..'}}"
)
_LIBRARIES = """
import moment from 'moment-timezone'
import {parsePhoneNumberFromString, getExampleNumber} from 'libphonenumber-js/max'
import examples from 'libphonenumber-js/mobile/examples'
export const today = () => moment().tz(moment.tz.guess()).format('LL')
export const tidy = typed => parsePhoneNumberFromString(typed)?.formatInternational() ?? typed
export const example = country => getExampleNumber(country, examples).formatInternational()
"""


def _vite(plugin: str, language: str, title: str, entry: str) -> dict[str, str]:
    return {
        "vite.config.mjs": f"import plugin from '@vitejs/plugin-{plugin}'\n"
        "export default {plugins: [plugin()]}",
        "index.html": f'<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{title}</title>'
        f'<div id="app"></div><script type="module" src="/{entry}"></script>',
        "libraries.js": _LIBRARIES,
    }


REACT = _vite("react", "ru", "Спица", "main.jsx") | {
    "main.jsx": """
import {lazy, Suspense} from 'react'
import {createRoot} from 'react-dom/client'
import {BrowserRouter, Link, Route, Routes} from 'react-router-dom'
import {today} from './libraries'
const Contacts = lazy(() => import('./Contacts'))
const Home = () => <main className="flex flex-col items-center gap-4">
  <h1>Ремонт велосипедов</h1>
  <p>Чиним велосипеды любых марок, правим колёса и меняем тормоза при вас.</p>
  <p>Зимнее хранение велосипедов в тёплом боксе. Цены на {today()}.</p></main>
createRoot(document.getElementById('app')).render(<BrowserRouter>
  <nav><Link to="/">Главная</Link> <Link to="/contacts">Контакты</Link></nav>
  <Suspense><Routes><Route path="/" element={<Home/>}/>
    <Route path="/contacts" element={<Contacts/>}/></Routes>
  </Suspense></BrowserRouter>)
""",
    "Contacts.jsx": """
import {example, tidy} from './libraries'
export default () => <section className="mx-auto max-w-xl">
  <h2>Контакты</h2>
  <p className="text-sm text-gray-500">Наш адрес: <b>@CITY@</b><br/>
    <span className="font-bold">@STREET@</span></p>
  <input placeholder="Например: г. Москва, ул. Тверская, д. 1"/>
  <input placeholder={example('RU')} onBlur={event => event.target.value = tidy(event.target.value)}/>
</section>
""",
}

VUE = _vite("vue", "de", "Tischlerei Kantholz", "main.js") | {
    "main.js": "import {createApp} from 'vue'\nimport App from './App.vue'\ncreateApp(App).mount('#app')",
    "firm.js": "export default {name: 'Tischlerei Kantholz', "
    "city: '@CITY@', zip: '@ZIP@', street: '@STREET@'}",
    "App.vue": """
<script setup>
import firm from './firm'
import {example, tidy, today} from './libraries'
</script>
<template>
  <main class="page wide"><h1>Möbel nach Maß</h1>
    <p>Wir bauen Einbauschränke, Küchen und Treppen aus heimischem Holz, nach Ihren Wünschen.</p>
    <input :placeholder="example('DE')" @blur="event => event.target.value = tidy(event.target.value)"></main>
  <footer>{{ firm.name }}, {{ firm.street }}, {{ firm.zip }} {{ firm.city }}. Stand: {{ today() }}</footer>
</template>
""",
}

_SHOP = """
'use client'
import {useEffect, useState} from 'react'
import {example, tidy, today} from '../libraries'
export default function Shop({where}) {
  const [ready, setReady] = useState(false)
  useEffect(() => setReady(true), [])
  return ready && <main className="container mx-auto"><h1>Sourdough bread, baked every morning</h1>
    <p>We mill our own flour and bake loaves, rolls and pastries for homes and cafes. Menu of {today()}.</p>
    <input placeholder={example('US')} onBlur={event => event.target.value = tidy(event.target.value)}/>
    <footer>WHERE</footer></main>
}
"""
_NEXT = {"next.config.mjs": _NEXT_CONFIG, "libraries.js": _LIBRARIES}
_APP = _NEXT | {
    "app/layout.jsx": "export const metadata = {title: 'Crumb & Kettle'}\n"
    'export default ({children}) => <html lang="en"><body>{children}</body></html>'
}
NEXT_STREAM = _APP | {
    "app/Shop.jsx": _SHOP.replace("WHERE", "{where}"),
    "app/page.jsx": "import Shop from './Shop'\n"
    "export default () => <Shop where={<address>Visit us at @STREET@<br/>@CITY@ @ZIP@</address>}/>",
}
NEXT_BUNDLE = _APP | {"app/page.jsx": _SHOP.replace("WHERE", "<p>@STREET@</p><p>@CITY@ @ZIP@</p>")}
NEXT_DATA = _NEXT | {
    "pages/index.jsx": _SHOP.replace("WHERE", "{where.line1}, {where.city} {where.postalCode}")
    + "export const getStaticProps = () => "
    "({props: {where: {city: '@CITY@', line1: '@STREET@', postalCode: '@ZIP@'}}})"
}

REACT_API = _vite("react", "ru", "Спица", "main.jsx") | {
    "public/api/firm": '{"a": "@CITY@", "b": "@STREET@"}',
    "main.jsx": """
import {createRoot} from 'react-dom/client'
import {today} from './libraries'
fetch('/api/firm').then(reply => reply.json()).then(firm => createRoot(document.getElementById('app')).render(
  <><h1>Ремонт велосипедов</h1><p>Цены на {today()}.</p><footer>{firm.a} {firm.b}</footer></>))
""",
}

_PERM = {"CITY": "г. Пермь,", "STREET": "ул. Сибирская, д. 27"}
_BOISE = {"STREET": "410 Alder Street", "CITY": "Boise, ID", "ZIP": "83702"}
SITES = {
    "react": Invented(_VITE, "Пермь", _PERM, REACT),
    "react-api": Invented(_VITE, "Пермь", _PERM, REACT_API, render=True),
    "vue": Invented(_VITE, "Kassel", {"STREET": "Lindenstraße 14", "CITY": "Kassel", "ZIP": "34117"}, VUE),
    "next-stream": Invented("next build", "Boise", _BOISE, NEXT_STREAM),
    "next-bundle": Invented("next build", "Boise", _BOISE, NEXT_BUNDLE),
    "next-data": Invented("next build", "Boise", _BOISE, NEXT_DATA),
}
