"""Where a phone can reach this computer. Read from its adapters: nothing is sent anywhere."""

import ipaddress
import re
from urllib.parse import urlsplit

import ifaddr

ALL_INTERFACES = ("0.0.0.0", "::", "")
# Short names on Linux and macOS, and words of the descriptions that Windows gives.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|vmnet|vmenet|vnic|vbox|lx[cd]br|cni|podman|feth|awdl|llw"
    r"|u?tun|tap|wg|tail|zt|ppp|ipsec|ham|nordlynx|proton)"
    r"|virtual|vmware|hyper-v|parallels|wireguard|tunnel|vpn|wintun|zerotier|hamachi|anyconnect"
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11")


def base_urls(host: str, port: int) -> list[str]:
    """The likeliest first."""
    hosts = (_lan_addresses() or ["127.0.0.1"]) if host in ALL_INTERFACES else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def own_url(host: str, port: int) -> str:
    """For this computer's browser. Loopback stays the same when the network changes."""
    loopback = "::1" if ":" in host else "127.0.0.1"
    return base_urls(loopback if host in ALL_INTERFACES else host, port)[0]


def is_loopback(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def join_url(base_url: str, code: str) -> str:
    return f"{base_url}/join/{code}"


def _lan_addresses() -> list[str]:
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for ip in adapter.ips:
            address = ipaddress.ip_address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and not address.is_link_local:
                doubts = (
                    bool(_VIRTUAL.search(name)),
                    not address.is_private,
                    not _WIRELESS.search(name),
                    not str(address).startswith("192.168."),
                )
                found.append((doubts, str(address)))
    return [address for _, address in sorted(found)]
