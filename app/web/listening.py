"""Starting the server: its socket, its token, and the addresses to show."""

import ipaddress
import os
import re
import secrets
import socket
from contextlib import suppress

import ifaddr

from opfor.app.storage.disk import write_whole
from opfor.engine.content.owner import home
from opfor.maps.errors import InputError


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"cannot listen on port {port}: {reason}. Choose another with --port.") from None
    # asyncio does this only for sockets of its own. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_token(*, renew: bool = False) -> str:
    """A random token, which is kept from run to run so that a phone's page outlives a restart."""
    path = home() / "lan-token"
    with suppress(OSError, ValueError):
        if not renew and re.fullmatch(r"[\w-]{22,}", token := path.read_text(encoding="ascii")):
            return token
    mask = os.umask(0o077)
    try:
        write_whole(path, token := secrets.token_urlsafe(16))
    finally:
        os.umask(mask)
    return token


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest home network first."""
    bound = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = {ipaddress.ip_address(ip) for ip in bound if isinstance(ip, str)}
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip))
