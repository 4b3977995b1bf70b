"""The pad's command, its guard and its routes, without a browser."""

import asyncio
import os
import re
import socket
import sys
from contextlib import closing
from html import unescape

import click
import pytest

from answers import with_mistakes
from bpekata.app.interview.mock import ROUND_NAMES
from bpekata.app.last_port import last_port
from bpekata.course.catalogue import katas
from bpekata.course.stubs import write_missing
from bpekata.errors import InputError
from bpekata.web import command
from bpekata.web.guard import MAX_REQUEST_BYTES, RequestGuard
from pad_server import PadServer

MARKUP = "<img src=x onerror=alert(1)>"
EDIT = {"text": "x = 1", "base": "any"}


@pytest.fixture(scope="module")
def pad(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pad") / "my café"
    write_missing(folder / "kata")
    with closing(PadServer(folder)) as server:
        yield server


def test_the_link_is_traded_for_a_strict_cookie(pad):
    reply = pad.request(pad.login, root="", Cookie=None, Origin=None)
    assert reply.status == 303
    assert re.fullmatch("/[0-9a-f]{32}/", reply.headers["location"])
    flags = {"HttpOnly", "SameSite=strict", f"Path={pad.root}"}
    assert flags <= set(reply.headers["set-cookie"].split("; "))
    assert "default-src 'self'" in pad.request("/").headers["content-security-policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Cookie": None},
        {"Cookie": "{cookie}=wrong"},
        {"Cookie": "{cookie}=é"},
        {"Host": "elsewhere.invalid:{port}", "Origin": None},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "same-site"},
    ],
    ids=str,
)
def test_anyone_but_the_owner_is_refused_everywhere(pad, headers):
    names = {"port": pad.port, "cookie": pad.cookie.partition("=")[0]}
    headers = {name: value and value.format(**names) for name, value in headers.items()}
    for path in ["/", "/?token=wrong", "/static/pad.js", "/codemirror/index.js", "/file/kata/1"]:
        assert pad.request(path, **headers).status == 403, path
    assert pad.request("/file/kata/1", EDIT, **headers).status == 403
    assert EDIT["text"] not in pad.request("/file/kata/1").text


def test_a_post_needs_an_origin_and_the_token_needs_the_right_host(pad):
    assert pad.request("/file/kata/1", EDIT, Origin=None).status == 403
    assert pad.request(pad.login, root="", Host="elsewhere.invalid", Origin=None).status == 403


@pytest.mark.parametrize("root", ["", "/" + "0" * 32])
def test_nothing_outside_the_root_answers_or_names_it(pad, root):
    for path in ["/", "/kata/1", "/kata/1/", "/static/pad.js", "/nowhere"]:
        reply = pad.request(path, root=root)
        assert reply.status == 403
        assert pad.root[1:] not in repr(reply)


def test_every_link_stays_below_the_root(pad):
    pages = ["/", "/kata/2", "/versions/kata/2", "/mock", "/learn", "/quiz", "/bench"]
    html = "".join(pad.request(path).text for path in pages) + pad.request("/board", {}).text
    assert set(re.findall(r'(?:href|src)="(/\w*)', html)) == {pad.root}


def test_static_files_have_their_types_whatever_the_system_says(workspace, tmp_path, monkeypatch):
    registry = [f"mimetypes.add_type('text/plain', '.{end}')" for end in ("js", "css", "svg")]
    (tmp_path / "sitecustomize.py").write_text("\n".join(["import mimetypes", *registry]))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with closing(PadServer(workspace.root)) as pad:
        for path, expected in {
            "/static/pad.js": "text/javascript",
            "/codemirror/index.js": "text/javascript",
            "/static/pad.css": "text/css",
            "/static/icon.svg": "image/svg+xml",
        }.items():
            assert pad.request(path).headers["content-type"].partition(";")[0] == expected


def test_port_0_takes_the_last_port_if_it_is_free_and_says_so_if_not(workspace):
    with closing(PadServer(workspace.root)) as first:
        pass
    with closing(PadServer(workspace.root)) as second, closing(PadServer(workspace.root)) as third:
        assert first.port == second.port != third.port
        assert first.root != second.root
        assert "last on port" not in second.request("/").text
        assert f"pad --port {first.port}" in third.request("/").text


@pytest.mark.parametrize("stored", [b"", b"\xff", b"-1", b"65536"])
def test_a_damaged_last_port_is_ignored(workspace, new_session, stored):
    workspace.state.mkdir()
    (workspace.state / "pad-port").write_bytes(stored)
    assert last_port(new_session()) is None


def test_there_are_no_sockets(pad):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec_WebSocket_Version": "13"}
    assert pad.request("/", Sec_WebSocket_Key="A" * 22 + "==", **upgrade).status == 403


def test_the_link_that_a_browser_is_started_with_works_once():
    guard, statuses = RequestGuard(None, 8000, "/root"), []
    query = guard.single_use_url().partition("?")[2].encode()
    scope = {"type": "http", "method": "GET", "path": "/", "query_string": query}

    async def send(message):
        statuses.extend([message["status"]] if "status" in message else [])

    for _ in range(2):
        asyncio.run(guard(scope | {"headers": [(b"host", b"127.0.0.1:8000")]}, None, send))
    assert statuses == [303, 403]


def test_no_path_leads_outside_the_workspace(pad):
    (secret := pad.folder.parent / "secret.json").write_text("private " * 50)
    (pad.folder / "link.json").symlink_to(secret)
    for path in ["/static/../guard.py", "/static/%2e%2e/guard.py", "/file/mock/..", "/mock/.."]:
        assert pad.request(path).status in (400, 404), path
    for file in ["../secret.json", str(secret), "link.json", "a\0"]:
        assert "not inside the workspace" in pad.request("/bench/start", {"file": file}).text
        fields = {"text": "a", "view": "model", "model": file}
        assert "not inside the workspace" in pad.request("/learn", fields).text


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("/learn", {"text": "a" * 4001}, "4,000 characters"),
        ("/learn", {"threshold": "1.5"}, "The threshold must be a whole number."),
        ("/mock", {"round": "screen", "minutes": 0}, "The minutes must be"),
        ("/learn", {"threshold": 0}, "at least 1"),
        ("/learn", {"rules": "ties=best"}, "smallest-pair"),
        ("/learn", {"step": "x"}, "step"),
        ("/learn", b"[", "cannot be used"),
        ("/learn", {"text": "\ud800"}, "cannot be used"),
        ("/file/kata/99", EDIT, "no kata"),
        ("/file/kata/1", {"text": "#" * 1_000_001, "base": ""}, "1,000,000 bytes"),
        ("/file/kata/1", {"text": "# coding: rot13", "base": ""}, "coding: rot13"),
        ("/file/kata/1", EDIT | {"tab": "../x"}, "tab"),
        ("/versions/kata/1/show", {"number": 0}, "no version"),
        ("/mock", {"round": "none"}, "no round"),
        ("/mock/none/ask", {"text": "hi"}, "finished"),
        ("/bench/start", {"seconds": 151}, "150"),
        ("/bench/start", {"file": "none.txt"}, "no file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_names_its_cause(pad, path, fields, cause):
    reply = pad.request(path, fields)
    assert reply.status == 400
    assert cause in reply.text


def test_a_huge_request_is_refused_unread(pad):
    assert pad.request("/learn", b"", Content_Length=str(MAX_REQUEST_BYTES + 1)).status == 413


def test_the_first_screen_follows_the_goal(pad):
    assert "in the past" in pad.request("/goal", {"told": "bpe", "days": "-1"}).text
    assert "Sit the stream mock" in pad.request("/goal", {"told": "stream", "days": "1"}).text
    assert "Write kata 1," in pad.request("/goal", {"told": "bpe", "days": "5"}).text


def test_every_kata_is_on_the_board_and_has_a_page(pad):
    board = pad.request("/board", {}).text
    for kata in katas():
        assert f'href="{pad.root}/kata/{kata.number}"' in board
        assert kata.filename in pad.request(f"/kata/{kata.number}").text
    assert "Go to the board" in pad.request("/kata/99", Accept="text/html").text


def test_a_mistake_is_recorded_only_when_a_check_is_asked_for(pad, cli, monkeypatch):
    monkeypatch.chdir(pad.folder)
    pad.save("kata/4", with_mistakes("tie-joined"))
    assert "joined string" in pad.request("/kata/4/check", {}).text
    assert "tie-joined" not in cli("stats", "--json").out
    pad.request("/kata/4/check", {"deliberate": True})
    assert "tie-joined" in cli("stats", "--json").out


def test_a_learners_text_and_output_stay_text(pad):
    pad.save("kata/2", f"def best_pair(*_):\n    print({MARKUP!r})\n    raise OSError({MARKUP!r})")
    fields = {"text": MARKUP * 2, "step": 99, "sample": MARKUP, "word": MARKUP}
    replies = [pad.request("/kata/2/check", {})]
    replies += [pad.request("/learn", fields | {"view": v}) for v in ("sample", "tree", "heap")]
    [newest, *_] = re.findall(r'value="(\d+)"', pad.request("/versions/kata/2/list", {}).text)
    replies += [pad.request("/versions/kata/2/show", {"number": newest})]
    for reply in replies:
        assert "<img" not in reply.text
        assert "&lt;img" in reply.text


@pytest.mark.parametrize("view", ["next", "sample", "tree", "heap", "model"])
def test_every_view_can_show_any_stage(pad, view):
    for settings in [{}, {"words": True}, {"rules": "ties=first-seen"}, {"text": ""}]:
        for step in (-1, 1, 99):
            fields = {"text": "ab😀 ab😀\n", "view": view, "word": "ab", "sample": "abz"}
            assert pad.request("/learn", fields | settings | {"step": step}).status == 200


def test_a_model_that_was_trained_in_the_workspace_can_be_chosen(pad, cli):
    (text := pad.folder / "text.txt").write_text("hello " * 9)
    cli("train", text, "-o", pad.folder / "mine.json", "--vocab-size", 262)
    assert '<option value="mine.json">' in pad.request("/learn").text
    fields = {"text": "hello", "view": "model", "model": "mine.json"}
    assert "1 token, each above its id" in pad.request("/learn", fields).text


def test_a_quiz_turn_that_is_sent_twice_counts_once(pad):
    for number in range(1, 6):
        page = pad.request("/quiz").text
        assert f"Question {number} of 5" in page
        for action in ("skip", "next"):
            [name] = re.findall(r'name="on" value="(.*)"', page)
            page, again = (pad.request("/quiz", {"on": name, "action": action}).text for _ in "12")
            assert page == again
    assert "Question 1 of 5" in page


def test_a_second_mock_is_not_silently_the_first(pad):
    for _ in range(2):
        assert pad.request("/mock", {"round": "screen"}).headers["pad-location"] == "/mock"
    assert "screen mock is still open" in pad.request("/mock", {"round": "onsite"}).text
    [url] = re.findall(r'data-poll="(.*)/state"', pad.request("/mock").text)
    pad.request(f"{url}/finish", {})


def test_the_pieces_of_a_character_are_shown_with_it(pad):
    shown = pad.request("/learn", {"text": "a👍\ufe0f", "view": "model"}).text
    assert "= 👍" in shown and r"= \ufe0f" in shown and "invisible character" in shown


def test_a_long_linked_list_says_that_it_is_cut(pad):
    fields = {"text": "abcdefg" * 30, "view": "heap", "step": 1}
    assert "60 of its 180 tokens" in pad.request("/learn", fields).text


@pytest.mark.exhaustive
@pytest.mark.parametrize("round", ROUND_NAMES)
def test_every_round_goes_from_its_question_to_its_playback(pad, round):
    pad.request("/mock", {"round": round, "seed": 1})
    [url] = re.findall(r'data-poll="(.*)/state"', pad.request("/mock").text)
    assert MARKUP in unescape(pad.request(f"{url}/ask", {"text": MARKUP}).text)
    for step in ["run", "run-on", "step", "hint", "submit"]:
        text = "len([])" if step == "step" else "abab"
        assert pad.request(f"{url}/{step}", {"text": text}).status == 200, step
    pad.save(url[1:], "last_version = 1\n")
    assert pad.request(f"{url}/finish", {}).headers["pad-location"] == url
    page = pad.request(url).text + pad.request(f"{url}/frame", {"step": 999}).text
    assert all(part in page for part in [f"Debrief: {round}", "last_version", "&lt;img"])
    assert "last_version" not in pad.request(f"{url}/frame", {"step": 0}).text
    assert url in pad.request("/mock").text


def test_a_port_in_use_is_named(cli, workspace):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("pad", "--no-open", "--port", taken.getsockname()[1], process=True)
    assert run.refused("is in use")


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(InputError, match="make pad"):
        click.Context(command.pad).invoke(command.pad)
