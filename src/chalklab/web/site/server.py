"""Serves a built site to this machine alone, from memory."""

import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any

from chalklab.web.site.index_html import media_type

HOST = "127.0.0.1"
#: A browser keeps its settings and its offline copy by port, so we ask for the same one.
STEADY_PORT = 8642


class SiteServer(ThreadingHTTPServer):
    #: On Windows, this would share a port that another program is serving on.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, files: Mapping[str, bytes], port: int = 0) -> None:
        self.files = files
        super().__init__((HOST, port), SiteHandler)

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own looks up a name, which can take seconds.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab was closed.
            super().handle_error(request, client_address)


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_HEAD(self) -> None:
        self._begin()

    def do_GET(self) -> None:
        self.wfile.write(self._begin())

    def _begin(self) -> bytes:
        """Send the headers, and give the body."""
        name = self.path.partition("?")[0].removeprefix("/")
        if not name or name.endswith("/"):
            name += "index.html"
        if (data := self.server.files.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", media_type(name))
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return data

    def log_message(self, format: str, *args: Any) -> None:
        pass


def open_server(files: Mapping[str, bytes]) -> SiteServer:
    try:
        return SiteServer(files, STEADY_PORT)
    except OSError:
        return SiteServer(files)
