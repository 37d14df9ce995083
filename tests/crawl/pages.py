"""Invented pages to serve."""

from tests.sites import FILLER

SAMARA = "443068, г. Самара, ул. Ново-Садовая, д. 106А, тел. +7 (846) 200-11-22"
TOMSK = "634050, г. Томск, пр. Ленина, д. 40, тел. +7 (3822) 20-11-22"


def home(links=None, head=""):
    anchors = "".join(f'<a href="{url}">{text}</a>' for url, text in (links or {}).items())
    return f"<html><head><title>Окна</title>{head}</head><body><nav>{anchors}</nav><p>{FILLER}</p>"


def text(words):
    return f"<html><body><h1>{words}</h1><p>{FILLER}</p>"


def contacts(address=SAMARA):
    return f"<html><title>Контакты</title><body><h1>Контакты</h1><p>Наш адрес: {address}</p>"


def site(host="a.example", address=SAMARA):
    return {f"{host}/": home({"/contacts": "Контакты"}), f"{host}/contacts": contacts(address)}
