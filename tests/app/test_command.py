import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest

from tests.serving import serving

pytestmark = pytest.mark.slow


def failure(*arguments):
    command = [sys.executable, "-m", "playground", "--no-browser", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stdout + result.stderr


def test_it_listens_on_one_loopback_address_and_steps_round_a_busy_port():
    with serving() as first, serving("classic-basin") as second:
        assert first != second
        assert b"Map playground" in urlopen(second).read()
        port = urlsplit(first).port
        # A server on every interface would answer on this other loopback address too.
        with pytest.raises(OSError, match=r"refused|timed out"):
            socket.create_connection(("127.0.0.2", port), timeout=2)
        assert f"Port {port} is in use" in failure("--port", port)


def test_bad_arguments_are_named(tmp_path):
    (tmp_path / "bad.json").write_text('{"terrain": {"roughness": 7}}')
    assert "terrain.roughness is 7" in failure(tmp_path / "bad.json")
    assert "neither a file nor a preset" in failure("missing.json")
    assert "65535" in failure("--port", 70000)


def handshake(url, host, origin):
    """The status with which the server answers a request for its socket."""
    connection = HTTPConnection(urlsplit(url).hostname, urlsplit(url).port, timeout=60)
    headers = {
        "Host": host,
        "Origin": f"http://{origin}",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        "Sec-WebSocket-Version": "13",
    }
    with closing(connection):
        connection.request("GET", "/ws", headers=headers)
        return connection.getresponse().status


@pytest.mark.both_panels
@pytest.mark.parametrize("address", ["127.0.0.1", "::1"])
def test_on_loopback_only_its_own_names_and_pages_get_in(address):
    with serving("--address", address) as url:
        own, port = urlsplit(url).netloc, urlsplit(url).port
        for host in (own, f"localhost:{port}", "localhost:9000", "[::1]:9000", "LOCALHOST"):
            assert handshake(url, host, host) == 101, host
        for host in (f"evil.example:{port}", f"localhost.evil.example:{port}"):
            assert handshake(url, host, host) == handshake(url, own, host) == 403, host
            with pytest.raises(HTTPError, match="403"):
                urlopen(Request(url, headers={"Host": host}))
        assert handshake(url, own, "localhost:9000") == 403


def test_a_command_that_ends_while_it_warms_up_prints_no_traceback():
    # The pause lets the warming thread run on after the thread pools have shut down.
    script = (
        "import atexit, time, playground; from playground.app.warming import warm_up\n"
        "atexit.register(time.sleep, 1.5); warm_up(playground.Recipe())()"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, "Traceback" in result.stderr) == (0, False)
