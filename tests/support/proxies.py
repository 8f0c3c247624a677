"""nginx in front of a server."""

import ssl
import subprocess
from pathlib import Path
from typing import Any

import trustme

from tests.support.servers import ROOT
from tests.support.services import Service, find_program, free_port


class HttpsProxy(Service):
    """nginx, serving `url` over HTTPS in front of a port. Trust it with `tls`.

    The options make it one of the less helpful proxies that people really use.
    """

    def __init__(
        self,
        upstream_port: int,
        *,
        host: str = "localhost",
        keeps_host: bool = True,
        sends_proto: bool = True,
        passes_sockets: bool = True,
    ) -> None:
        self._program = find_program("nginx", "nginx-light", [Path("/usr/sbin")])
        super().__init__()
        self.url = f"https://{host}:{self.port}"
        authority = trustme.CA()
        self.tls = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
        # TLS 1.3 sends tickets after its handshake, which can hang websockets' threaded client.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        certificate = authority.issue_cert(host, "127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(self._scratch / "site.pem")

        headers = {"Host": "$http_host"} if keeps_host else {}
        if sends_proto:
            headers["X-Forwarded-Proto"] = "https"
        if passes_sockets:
            headers |= {"Upgrade": "$http_upgrade", "Connection": "$http_connection"}
        (self._scratch / "nginx.conf").write_text(self._configuration(upstream_port, headers))

    def _configuration(self, upstream_port: int, headers: dict[str, str]) -> str:
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        return f"""
            daemon off; master_process off; pid nginx.pid; error_log stderr;
            events {{}}
            http {{
                access_log off;
                client_max_body_size 0;
                {" ".join(f"{kind}_temp_path {kind};" for kind in buffers)}
                server {{
                    listen 127.0.0.1:{self.port} ssl;
                    ssl_certificate site.pem;
                    ssl_certificate_key site.pem;
                    location / {{
                        proxy_pass http://127.0.0.1:{upstream_port};
                        proxy_http_version 1.1;
                        {" ".join(f"proxy_set_header {n} {v};" for n, v in headers.items())}
                    }}
                }}
            }}
        """

    def _spawn(self, **streams: Any) -> subprocess.Popen[bytes]:
        options = ["-p", self._scratch, "-c", "nginx.conf", "-e", "stderr"]
        return subprocess.Popen([self._program, *options], **streams)


class ShippedProxy(HttpsProxy):
    """nginx with deploy/nginx.conf, changed only where its reader is told to change it."""

    def __init__(self, *upstream_ports: int) -> None:
        self._upstream_ports = upstream_ports
        self.plain_port = free_port()
        super().__init__(upstream_ports[0])

    @property
    def logs(self) -> str:
        return self.output + "".join(file.read_text() for file in self._scratch.glob("*.log"))

    def _configuration(self, upstream_port: int, headers: dict[str, str]) -> str:
        recipe = (ROOT / "deploy" / "nginx.conf").read_text()
        changes = {
            "server 127.0.0.1:8000;": "".join(
                f"server 127.0.0.1:{p};" for p in self._upstream_ports
            ),
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]": "# listen [::]",
            "/etc/letsencrypt/live/table.example.org/fullchain.pem": "site.pem",
            "/etc/letsencrypt/live/table.example.org/privkey.pem": "site.pem",
            "table.example.org": "localhost",
            "/var/log/nginx/": "",
        }
        for old, new in changes.items():
            assert old in recipe, old
            recipe = recipe.replace(old, new)
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        # Around it, the logs that a stock nginx.conf turns on.
        return f"""
            daemon off; master_process off; pid nginx.pid; error_log stderr info;
            events {{}}
            http {{
                access_log stock.log;
                {" ".join(f"{kind}_temp_path {kind};" for kind in buffers)}
                {recipe}
            }}
        """
