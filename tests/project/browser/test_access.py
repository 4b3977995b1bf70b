"""Only the pad's owner gets in."""

import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pad_server import PadServer
from pad_tab import Tab

pytestmark = pytest.mark.exhaustive


def test_a_browser_without_the_link_or_on_another_origin_is_refused(
    browser, new_tab, pad, workspace
):
    with closing(browser.new_context()) as stranger:
        assert stranger.new_page().goto(pad.origin).status == 403

    # A second pad stands for any other local server, and one that has learnt the root.
    page, address = new_tab("/learn").page, f"{pad.origin}{pad.root}/file/kata/1"
    assert page.goto(address).status == 200
    with closing(PadServer(workspace.root)) as other, closing(browser.new_context()) as owner:
        owner.add_cookies(page.context.cookies())
        page = owner.new_page()
        assert page.goto(other.origin).status == 403
        with page.expect_response(address) as attempt:
            page.evaluate("address => { location = address }", address)
        assert attempt.value.status == 403


@pytest.fixture
def other_server(pad):
    """A server on another port. Its page links to the pad, and `heard` has all that it was sent."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.heard.append(f"{self.path} {self.headers}")
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Set-Cookie", f"bpekata-{pad.port}=from-an-earlier-release")
            self.end_headers()
            self.wfile.write(f'<a href="{pad.link}">the pad</a>'.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"], ids=["same site", "another site"])
def test_the_link_works_from_a_web_page_and_no_other_port_hears_a_secret(
    browser, pad, other_server, host
):
    port = other_server.server_port
    with closing(browser.new_context()) as context:
        tab = Tab(context.new_page(), pad)
        tab.page.goto(f"http://{host}:{port}")
        tab.page.get_by_role("link").click()
        tab.sees("Start here")
        tab.page.reload()
        tab.sees("Start here")
        tab.page.evaluate("address => { location = address }", f"http://127.0.0.1:{port}/from-pad")
        tab.page.wait_for_url("**/from-pad")
    heard = "".join(other_server.heard)
    assert "/from-pad" in heard
    assert pad.root[1:] not in heard
    assert pad.cookie.partition("=")[2] not in heard
