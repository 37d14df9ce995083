"""Runs only if SITELORE_TEST_OPENSEARCH is the URL of a server on which it may make an index."""

import json
import os
from urllib.request import Request, urlopen
from uuid import uuid4

import pytest

SERVER = os.environ.get("SITELORE_TEST_OPENSEARCH")
pytestmark = pytest.mark.skipif(not SERVER, reason="SITELORE_TEST_OPENSEARCH is not set")


def call(method, url, body=None, content_type="application/json"):
    with urlopen(Request(url, body, {"Content-Type": content_type}, method=method), timeout=60) as reply:
        return json.load(reply)


@pytest.fixture
def index(exported):
    url = f"{SERVER}/sitelore-test-{uuid4().hex}"
    call("PUT", url, exported("opensearch-mapping"))
    yield url
    call("DELETE", url)


def test_a_regional_query(index, exported):
    def sites(**place):
        query = {"bool": {"must": {"match": {"text.ru": "балконная дверь"}}, **place}}
        hits = call("POST", f"{index}/_search", json.dumps({"query": query}).encode())["hits"]["hits"]
        return [hit["_source"]["site"] for hit in hits]

    for _ in range(2):
        loaded = call("POST", f"{index}/_bulk?refresh=true", exported("opensearch"), "application/x-ndjson")
        assert not loaded["errors"]
    boosted = sites(should={"term": {"region": "RU-BA"}})
    near_samara = {"geo_distance": {"distance": "50km", "location": {"lat": 53.2, "lon": 50.1}}}
    assert (boosted[0], len(boosted)) == ("ufa.example", 4)
    assert sorted(sites(filter=near_samara)) == ["chain.example", "samara.example"]
