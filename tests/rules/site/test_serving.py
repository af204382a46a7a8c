from http.client import HTTPConnection
from threading import Thread

import pytest

from rules.site.builder.server import LOOPBACK, server_for


@pytest.fixture(scope="module")
def status(tmp_path_factory):
    """The status of a request to a site, which itself lies in a hidden folder."""
    site = tmp_path_factory.mktemp(".hidden") / "site"
    for name in ("index.html", "index.html~", ".git/config", "games/.env", "games/poque.html"):
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(name)
    (site / "link").symlink_to(".git")

    def request(path, method="GET"):
        connection = HTTPConnection(LOOPBACK, server.server_port)
        connection.request(method, path)
        with connection.getresponse() as response:
            return response.status

    with server_for(site) as server:
        Thread(target=server.serve_forever).start()
        yield request
        server.shutdown()


@pytest.mark.parametrize("path", ["/", "/games/poque.html?seed=.1", "/games/../index.html"])
def test_pages_are_served(status, path):
    assert status(path) == 200


@pytest.mark.parametrize(
    "path",
    [
        "/.git",
        "/.git/config",
        "/%2Egit/config",
        "/link/config",
        "/games/.env",
        "/games/",
        "/index.html~",
    ],
)
def test_nothing_else_is(status, path):
    assert status(path) == status(path, "HEAD") == 404
