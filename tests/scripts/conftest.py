from tests.crawl.conftest import authority, no_proxy, store, web

__all__ = ["authority", "no_proxy", "store", "web"]
