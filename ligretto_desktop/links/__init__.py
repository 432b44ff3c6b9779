"""Links for a computer: UDP, serial ports, and a relay between them."""

from ligretto_core.link import Link


def open_link(lan: bool, serial_ports: list[str], port: int | None) -> Link:
    """UDP on this computer or on the LAN, joined up with the boards on any serial ports."""
    from ligretto_desktop.links.relay import Relay
    from ligretto_desktop.links.serial_port import SerialLink
    from ligretto_desktop.links.udp import DEFAULT_PORT, UdpLink

    udp = UdpLink(lan, DEFAULT_PORT if port is None else port)
    if not serial_ports:
        return udp
    return Relay([udp, *(SerialLink(path) for path in dict.fromkeys(serial_ports))])
