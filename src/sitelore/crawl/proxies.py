from sitelore.sources.proxies import Proxies as Proxies
