"""Where the server listens."""

import errno
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from scorekeeper.errors import Refused
from scorekeeper.i18n import _

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8550
# Likeliest Wi-Fi first: containers and VPNs mostly take the later ranges.
_HOME_NETWORKS = ["192.168.0.0/16", "172.20.10.0/28", "10.0.0.0/8", "172.16.0.0/12"]


def lan_addresses() -> list[str]:
    """This computer's private addresses, read from its adapters with nothing sent."""
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    ranked = (
        str(address)
        for network in _HOME_NETWORKS
        for address in own
        if IPv4Address(address) in IPv4Network(network)
    )
    return list(dict.fromkeys(ranked))


def listen(address: str, port: int | None) -> socket.socket:
    """With no port given, the usual one if it is free, so that links and caches stay good."""
    if port is None:
        try:
            return listen(address, USUAL_PORT)
        except Refused:
            return listen(address, 0)
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port {port} is in use. Choose another with --port.", port=port)
        elif error.errno == errno.EADDRNOTAVAIL:
            message = _("{address} is not an address of this computer.", address=address)
        else:
            message = _("Port {port} cannot be used. Choose another with --port.", port=port)
        raise Refused(message) from error
