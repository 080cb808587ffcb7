"""Work out the server's address, as its players see it."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class PublicUrl:
    origin: str = ""  # of the public URL, if there is one
    base: str = "/"  # its path, with a slash at each end
    is_on_network: bool = False  # whether it listens on all of this machine's addresses

    @classmethod
    def at(cls, public_url: str, host: str) -> "PublicUrl":
        """Parse the `--public-url`, and raise `ValueError` if it is not a plain http or https URL."""
        if not public_url:
            return cls(is_on_network=host in ("0.0.0.0", "::"))
        url = urlsplit(public_url.strip())
        is_plain = all(char.isascii() and (char.isalnum() or char in "/-._~") for char in url.path)
        if url.scheme not in _DEFAULT_PORTS or not url.hostname or not is_plain:
            raise ValueError(public_url)
        if url.query or url.fragment or url.username:
            raise ValueError(public_url)
        port = "" if url.port in (None, _DEFAULT_PORTS[url.scheme]) else f":{url.port}"
        name = bracketed(url.hostname.encode("idna").decode())
        path = "".join(f"{part}/" for part in url.path.split("/") if part)
        return cls(f"{url.scheme}://{name}{port}", f"/{path}")

    def url_for(self, scheme: str, host: str) -> str:
        """Return the site's address to give to a friend, for a page that was asked for at this host."""
        if self.origin:
            return self.origin + self.base
        if self.is_on_network and is_local(f"//{host}") and (address := network_address()):
            host = address + (f":{port}" if (port := host.rpartition(":")[2]).isdecimal() else "")
        return f"{scheme}://{host}/"


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_local(url: str) -> bool:
    """Tell whether only this machine can open the URL."""
    try:
        name = urlsplit(url).hostname or ""
        if name == "localhost" or name.endswith(".localhost"):
            return True
        address = ipaddress.ip_address(name)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified


def network_address() -> str | None:
    """Guess this machine's address on its network.

    Home routers give out 192.168, and containers tend to take 172.
    """
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return min(
        usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default=None
    )
