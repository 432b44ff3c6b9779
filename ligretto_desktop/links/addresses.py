"""The addresses by which others on the network may reach this computer."""

import socket
from ipaddress import IPv4Address

import ifaddr

# It is set aside for examples, so only the default route leads to it. A multicast group won't do:
# every adapter has a route to those on Windows, the virtual ones too.
_FAR_AWAY = ("203.0.113.1", 9)


def own_addresses() -> list[str]:
    """The one that routes comes first, and those that no router gave out come last."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    hosts = {IPv4Address(each) for each in found if isinstance(each, str)}  # IPv6 is a tuple
    routed = _routed()
    ranked = sorted(hosts, key=lambda host: (str(host) != routed, host.is_link_local, host))
    return [str(host) for host in ranked if not host.is_loopback]


def _routed() -> str:
    """Connecting a UDP socket only looks the route up. Nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        return "" if probe.connect_ex(_FAR_AWAY) else str(probe.getsockname()[0])
