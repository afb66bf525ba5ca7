"""Where a phone can reach this computer. Read from its adapters: nothing is sent anywhere."""

import ipaddress

import ifaddr

ALL_INTERFACES = ("0.0.0.0", "::", "")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tail")


def base_urls(host: str, port: int) -> list[str]:
    """The likeliest first."""
    hosts = (_lan_addresses() or ["127.0.0.1"]) if host in ALL_INTERFACES else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def join_url(base_url: str, code: str) -> str:
    return f"{base_url}/join/{code}"


def _lan_addresses() -> list[str]:
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name
        for address in (
            ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)
        ):
            if not address.is_loopback and not address.is_link_local:
                is_home_network = str(address).startswith("192.168.")
                found.append(
                    (is_virtual, not address.is_private, not is_home_network, str(address))
                )
    return [ranked[-1] for ranked in sorted(found)]
