"""Keeps the crawler, and whoever gives it URLs, off private networks."""

import errno
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

REFUSAL = "not a public address"

_CARRY_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))  # mapped, and NAT64


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if any(address in network for network in _CARRY_IPV4):
            address = IPv4Address(address.packed[-4:])
        elif address.is_site_local or address.is_reserved:
            return False
        else:
            address = address.sixtofour or address
    return address.is_global and not address.is_multicast


def public_socket(target: tuple[Any, ...]) -> socket.socket:
    """A socket factory. It sees the very address that is dialled, so no trick of DNS gets round it."""
    family, kind, protocol, _, address = target
    if not is_public(address[0]):
        raise OSError(errno.EACCES, REFUSAL)
    return socket.socket(family, kind, protocol)
