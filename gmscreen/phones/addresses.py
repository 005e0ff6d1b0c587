"""This module finds this computer's addresses, with the one that phones can most
likely reach first.
"""

import re
import socket
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil

from gmscreen.refusal import Refusal
from gmscreen.text import as_number

_WIFI = re.compile(r"wl|wi-?fi|wireless|en0$", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"vpn|virtual|vmware|vmnet|vbox|veth|docker|tailscale|zerotier|wireguard|hamachi|lynx|warp"
    r"|^(?:u?tun|tap|wg|ppp|ipsec|zt|br-|bridge|virbr|lxc|lxd|proton|mullvad)",
    re.IGNORECASE,
)
_SHARED_BY_VPNS = IPv4Network("100.64.0.0/10")


class Address(NamedTuple):
    ip: str
    adapter: str
    is_virtual: bool


def own_addresses() -> list[Address]:
    """Return the IPv4 addresses: Wi-Fi first, then cables, then VPNs and virtual machines."""
    found, states = [], psutil.net_if_stats()
    for adapter, addresses in psutil.net_if_addrs().items():
        for address in addresses if adapter in states and states[adapter].isup else ():
            ip = IPv4Address(address.address) if address.family == socket.AF_INET else None
            if ip and not (ip.is_loopback or ip.is_link_local):
                is_tunnel = bool(address.ptp) or ip in _SHARED_BY_VPNS
                found.append(Address(str(ip), adapter, is_tunnel or bool(_VIRTUAL.search(adapter))))
    return sorted(found, key=_rank)


def _rank(address: Address) -> tuple[bool, bool, bool]:
    is_public = not IPv4Address(address.ip).is_private
    return address.is_virtual, is_public, not _WIFI.match(address.adapter)


def read_address(text: str) -> tuple[str, int | None]:
    """Read `192.168.1.20` or `192.168.1.20:8000`."""
    host, colon, digits = text.strip().partition(":")
    port = as_number(digits) if colon else None
    try:
        ip = IPv4Address("127.0.0.1" if host.lower() == "localhost" else host)
    except ValueError:
        example = "such as 192.168.1.20 or 192.168.1.20:8000"
        raise Refusal(f"“{text}” isn't an IPv4 address of this computer, {example}.") from None
    if ip.is_unspecified or ip.is_multicast:
        raise Refusal(f"Phones need one address of this computer, and {ip} isn't one.")
    if colon and (port is None or not 0 <= port <= 65535):
        raise Refusal(f"A port is 0 to 65535, not “{digits}”.")
    return str(ip), port
