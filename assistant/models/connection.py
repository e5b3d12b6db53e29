"""An HTTP client that uses the computer's proxy and certificates, and reads requests to wait."""

import os
import re
import ssl
import time
import urllib.request
from contextlib import ExitStack
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path

import httpx2

# pip honours these. httpx2 reads SSL_CERT_FILE, SSL_CERT_DIR and the system's store by itself.
_CERTIFICATE_VARIABLES = ("PIP_CERT", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


class SystemTransport(httpx2.BaseTransport):
    """Picks the proxy for each request, since a redirect may lead to another host.

    httpx2's own choice fails on the `socks://` that GNOME and Windows write.
    """

    def __init__(self) -> None:
        self._opened = ExitStack()

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        transport = httpx2.HTTPTransport(verify=_certificates(), proxy=proxy_for(request.url))
        return self._opened.enter_context(transport).handle_request(request)

    def close(self) -> None:
        self._opened.close()


def proxy_for(url: httpx2.URL) -> str | None:
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy and "socks" in proxies:  # as macOS gives it, with "http://" in front
        proxy = f"socks://{proxies['socks'].rpartition('://')[2]}"
    if not proxy or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    # Python says "socks4" for Windows' setting, which names no version.
    return re.sub(r"^socks4?://", "socks5h://", proxy) if "://" in proxy else f"http://{proxy}"


def seconds_to_wait(response: httpx2.Response) -> float | None:
    """What a busy server asks for, in Retry-After or in the Hub's RateLimit."""
    asked = response.headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return float(asked)
    if date := parsedate_tz(asked):
        return max(mktime_tz(date) - time.time(), 0)
    if response.status_code != httpx2.codes.TOO_MANY_REQUESTS:
        return None  # The Hub sends RateLimit with every answer.
    # Slow to import, and exported in a way that mypy does not follow.
    from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

    limit = parse_ratelimit_headers(response.headers)
    return limit.reset_in_seconds if limit else None


def _certificates() -> ssl.SSLContext:
    context = httpx2.create_ssl_context()
    named = {os.environ.get(variable): variable for variable in _CERTIFICATE_VARIABLES}
    for name, variable in named.items():
        if name and name != os.environ.get("SSL_CERT_FILE"):
            path = Path(name).expanduser()
            try:
                context.load_verify_locations(*((None, path) if path.is_dir() else (path, None)))
            except OSError as error:
                raise ValueError(f"{variable} names {path}, which holds no certificates") from error
    return context
