"""Which of the environment's HTTP proxies a request goes through."""

import ipaddress
from urllib.request import getproxies, proxy_bypass

from reconciler.model.errors import Fault


def proxy_for(scheme: str, host: str, port: int | None) -> str | None:
    """Left to choose, an HTTP client prepares every proxy that is set, and fails on one that it would never use."""
    if _is_loopback(host):  # through a proxy, loopback would mean the proxy's own host
        return None
    proxies = getproxies()
    proxy = proxies.get(scheme) or proxies.get("all")
    if not proxy or proxy_bypass(host) or (port and proxy_bypass(f"{host}:{port}")):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def unusable_settings(code: str, host: str, error: Exception) -> Fault:
    """Why no client could be made for a host. The error's own text may hold a proxy's password."""
    if isinstance(error, OSError):
        return Fault(code, "the environment's certificates cannot be read", "Check SSL_CERT_FILE and SSL_CERT_DIR.")
    message = f"the environment's proxy for {host} is not an HTTP proxy"
    return Fault(code, message, f"Name an HTTP proxy in HTTPS_PROXY and HTTP_PROXY, or add {host} to NO_PROXY.")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
