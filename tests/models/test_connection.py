"""Downloads through a proxy and over TLS, all on the loopback interface."""

import os
import select
import shutil
import socket
import ssl
import subprocess
import threading
import urllib.request
from socketserver import BaseRequestHandler, ThreadingTCPServer

import httpx2
import pytest

from assistant.errors import ModelError
from assistant.models.connection import proxy_for
from assistant.work import finish
from tests.models.world import SOURCE, small_world

VARIABLES = ("PIP_CERT", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE")


class Socks5(BaseRequestHandler):
    def handle(self):
        client = self.request
        client.recv(256)
        client.sendall(b"\5\0")
        port = int.from_bytes(client.recv(256)[-2:])
        self.server.ports.append(port)
        with socket.create_connection(("127.0.0.1", port)) as hub:
            client.sendall(b"\5\0\0\1" + bytes(6))
            while data := (ready := select.select([client, hub], [], [])[0][0]).recv(65536):
                (hub if ready is client else client).sendall(data)


@pytest.fixture
def proxy(world, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ThreadingTCPServer(("127.0.0.1", 0), Socks5) as server:
        server.ports = []
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.mark.parametrize("scheme", ["socks", "socks5", "socks5h"])
def test_download_goes_through_a_socks_proxy(world, proxy, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.server_address[1]}/")
    assert world.installed(SOURCE).folder(SOURCE)
    assert set(proxy.ports) == {httpx2.URL(world.hub.endpoint).port}


def test_exempt_host_is_reached_directly(world, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks://127.0.0.1:{proxy.server_address[1]}/")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    assert world.installed(SOURCE).folder(SOURCE)
    assert not proxy.ports


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"https": "http://127.0.0.1:1", "all": "socks://127.0.0.1:2"}, "http://127.0.0.1:1"),
        ({"https": "127.0.0.1:1"}, "http://127.0.0.1:1"),
        ({"https": "socks4://127.0.0.1:2"}, "socks5h://127.0.0.1:2"),  # Windows
        ({"socks": "http://127.0.0.1:2"}, "socks5h://127.0.0.1:2"),  # macOS
        ({"http": "http://127.0.0.1:1"}, None),
    ],
)
def test_each_systems_way_to_name_a_proxy(monkeypatch, settings, expected):
    monkeypatch.setattr(urllib.request, "getproxies", lambda: settings)
    monkeypatch.setattr(urllib.request, "proxy_bypass", lambda _: False)
    assert proxy_for(httpx2.URL("https://127.0.0.1")) == expected


@pytest.fixture
def private_hub(tmp_path, monkeypatch):
    """A store whose Hub has a certificate that no system trusts, in `tmp_path / "hub.pem"`."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=hub "
        "-addext subjectAltName=IP:127.0.0.1 -keyout hub.key -out hub.pem"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "hub.pem", tmp_path / "hub.key")
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    with small_world(tmp_path, monkeypatch, tls) as world:
        yield world.store(endpoint=world.hub.endpoint.replace("http:", "https:"))


@pytest.mark.parametrize("variable", VARIABLES)
def test_certificate_that_pip_would_trust_is_trusted(private_hub, tmp_path, monkeypatch, variable):
    monkeypatch.setenv(variable, str(tmp_path / "hub.pem"))
    finish(private_hub.install([SOURCE]))
    assert private_hub.folder(SOURCE)


def test_unknown_certificate_is_refused_with_the_remedy(private_hub, tmp_path, monkeypatch):
    with pytest.raises(ModelError, match=r"cannot be verified.*SSL_CERT_FILE"):
        finish(private_hub.install([SOURCE]))
    monkeypatch.setenv("PIP_CERT", str(tmp_path / "gone.pem"))
    with pytest.raises(ModelError, match=r"PIP_CERT names .*gone\.pem"):
        finish(private_hub.install([SOURCE]))
