"""A real nginx or Caddy with TLS, in front of a server."""

import os
import re
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from packs import ROOT
from processes import free_port, program
from servers import Server, is_listening, wait_for

MANUAL = ROOT / "docs" / "hosting.md"
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    {location}
  }}
}}
"""
# What a first attempt looks like: it buffers, strips the path, and passes no WebSocket or host on.
CARELESS = "location /civ/ { proxy_pass http://127.0.0.1:8000/; }"


def from_the_manual():
    return re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


@contextmanager
def behind_nginx(folder, location):
    """The server, as a browser sees it."""
    nginx, port = program("nginx", "/usr", "sbin"), free_port()
    url = f"https://127.0.0.1:{port}/civ"
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        " -subj /CN=test -keyout key.pem -out cert.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)

    with Server(folder, "--public-url", url) as server:
        location = location.replace(":8000", f":{server.port}")
        (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, location=location))
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                wait_for(lambda: is_listening(port))
                yield SimpleNamespace(url=url, load=server.load)
            finally:
                process.terminate()


@contextmanager
def behind_caddy(folder):
    """With the project's Caddyfile. Caddy signs its own certificate for `localhost`."""
    caddy, port = program("caddy", "/usr", "bin"), free_port()
    url, root = f"https://localhost:{port}", folder / "caddy/pki/authorities/local/root.crt"
    with Server(folder, "--public-url", url) as server:
        site = (ROOT / "deploy/Caddyfile").read_text().replace(":8000", f":{server.port}")
        site = site.replace("\nexample.org {", f"\nlocalhost:{port} {{\nbind 127.0.0.1")
        alone = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
        (folder / "Caddyfile").write_text(alone + site)
        homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
        options = {"cwd": folder, "env": os.environ | homes, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([caddy, "run"], **options) as process:
            try:
                wait_for(lambda: is_listening(port) and root.exists())
                yield SimpleNamespace(url=url, certificate=root, server=server)
            finally:
                process.kill()
