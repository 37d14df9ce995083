"""A loopback server that plays any number of hosts, well-behaved or not, and a resolver that leads to it."""

import asyncio
import gzip
import socket
import threading
import time
from contextlib import suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from aiohttp.abc import AbstractResolver


class Request(NamedTuple):
    scheme: str
    host: str
    path: str  # with its query, unescaped
    headers: dict
    time: float


def reply(body=b"", status=200, content_type="text/html", **headers):
    body = body.encode() if isinstance(body, str) else body
    fields = {"Content_Type": content_type, "Content_Length": len(body), **headers}
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
    return f"HTTP/1.1 {status} X\r\n{lines}\r\n".encode(errors="surrogateescape") + body


def redirect(location, **headers):
    return reply(status=302, Location=location, **headers)


NOT_FOUND = reply("<html><h1>Not found</h1>", 404)


@cache
def bomb(megabytes=100):
    return reply(gzip.compress(b"<html>" + b" " * (megabytes << 20)), Content_Encoding="gzip")


async def hang(reader, writer):
    await reader.read()


async def hang_up(reader, writer):
    writer.write(reply("<html>" + "x" * 100)[:-50])


async def drip(reader, writer):
    writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<html>")
    while not reader.at_eof():
        writer.write(b" ")
        await writer.drain()
        await asyncio.sleep(0.1)


async def flood(reader, writer):
    writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<html>")
    while True:
        writer.write(b" " * 2**16)
        await writer.drain()
        await asyncio.sleep(0)


class Server:
    """`answer(request)` gives the bytes of a reply, or a coroutine function that takes over the connection.

    It also answers as a proxy for http, though only from its own hosts: it never dials out.
    """

    def __init__(self, answer, tls=None):
        self._answer = answer
        self._loop = asyncio.new_event_loop()
        self._refuser = socket.socket()  # bound and not listening, so that no other program has its port
        self._refuser.bind(("127.0.0.1", 0))
        self._servers = [self._listen("http", None), *([self._listen("https", tls)] if tls else [])]
        ports = [server.sockets[0].getsockname()[1] for server in self._servers]
        self.closed_port = self._refuser.getsockname()[1]
        self.ports = {80: ports[0], 443: ports[1] if tls else self.closed_port}
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def close(self):
        async def end():
            for server in self._servers:
                server.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(end(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._refuser.close()

    def _listen(self, scheme, tls):
        async def serve(reader, writer):
            with suppress(OSError, EOFError, asyncio.CancelledError):
                while isinstance(answer := self._answer(await _read_request(reader, scheme)), bytes):
                    writer.write(answer)
                    await writer.drain()
                await answer(reader, writer)
            writer.close()

        return self._loop.run_until_complete(
            asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls, backlog=2048)
        )


async def _read_request(reader, scheme):
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    url = urlsplit(first.split()[1])
    path = unquote(url.path + (f"?{url.query}" if url.query else ""), errors="backslashreplace")
    return Request(scheme, headers["host"], path, headers, time.monotonic())


class Loopback(AbstractResolver):
    """Leads every name to the server's ports, so that no real name is ever looked up."""

    def __init__(self, ports, exists=lambda host: True):
        self._ports, self._exists = ports, exists

    async def resolve(self, host, port=0, family=socket.AF_INET):
        if not (self._exists(host) and port in self._ports):
            raise socket.gaierror(socket.EAI_NONAME, "no such name")
        address = {"host": "127.0.0.1", "port": self._ports[port], "family": socket.AF_INET}
        return [{"hostname": host, "proto": 0, "flags": 0, **address}]

    async def close(self):
        pass
