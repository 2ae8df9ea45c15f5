import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from attar.language import chat as module
from attar.language.endpoint import AnswerError, Endpoint, EndpointError, configured_endpoint
from attar.language.llm import parse_with_model
from attar.language.parser import parse
from attar.support.errors import AttarError

KEY = "made-up-key-for-tests"


def said(content, finish_reason="stop", **message):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"content": text, **message}, "finish_reason": finish_reason}
    return 200, {}, json.dumps({"choices": [choice]})


def lists(lead, ambient=(), absent=()):
    return said({"lead": lead, "ambient": ambient, "absent": absent})


GOOD = lists(["rose"], ["mint"], ["sweet"])


@pytest.fixture
def mock(tmp_path, monkeypatch):
    """A loopback server that gives `replies` in turn, repeating the last."""
    state = SimpleNamespace(replies=[GOOD], requests=[], waits=[], cache=tmp_path)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, headers, text = state.replies[min(len(state.requests), len(state.replies) - 1)]
            state.requests.append((self.path, self.headers.get("Authorization"), body))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("ATTAR_CACHE", str(tmp_path))
    monkeypatch.setenv("ATTAR_LLM_KEY", KEY)
    monkeypatch.setattr(module.time, "sleep", state.waits.append)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.server = server
        state.endpoint = Endpoint(f"http://127.0.0.1:{server.server_port}/v1", "small")
        yield state
        server.shutdown()


def test_an_answer_is_asked_for_once_and_cached_without_the_key(mock):
    brief = parse_with_model("a minty rose", mock.endpoint)
    assert (brief.lead, brief.ambient, brief.absent) == (("rose",), ("mint",), ("sweet",))
    assert parse_with_model("a minty rose", mock.endpoint) == brief
    [(path, authorization, body)] = mock.requests
    assert (path, authorization) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert body["response_format"]["type"] == "json_schema"
    [stored] = mock.cache.rglob("*.sqlite")
    assert KEY not in stored.read_text("latin-1") + repr(mock.endpoint)


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (said("a rose"), "not JSON"),
        (said([1]), "must be a list"),
        (said({"lead": ["rose"], "ambient": [], "absent": [], "notes": [1]}), "the schema"),
        (lists(["roses"]), "not one of the descriptors"),
        (lists(["rose"], absent=["rose"]), "two roles"),
        (lists(["rose", "mint", "pear", "musk"]), "at most 3"),
    ],
)
def test_an_invalid_answer_is_sent_back_within_bounds(mock, bad, fault):
    mock.replies = [bad, bad, bad, bad, GOOD]
    with pytest.raises(AnswerError, match=fault):
        parse_with_model("rose", mock.endpoint)
    assert len(mock.requests) == 3
    assert fault in mock.requests[1][2]["messages"][-1]["content"]
    assert parse_with_model("rose", mock.endpoint).lead == ("rose",)


def test_retry_after_is_honoured(mock):
    past = "Wed, 21 Oct 2015 07:28:00 GMT"
    mock.replies = [(429, {"Retry-After": "7"}, ""), (503, {"Retry-After": past}, ""), GOOD]
    assert parse_with_model("rose", mock.endpoint).lead == ("rose",)
    assert mock.waits == [7, 0]


@pytest.mark.parametrize(
    ("reply", "says", "requests"),
    [
        ((401, {}, f"wrong key {KEY}"), "Check ATTAR_LLM_KEY", 1),
        ((404, {}, "no such model"), "no such model", 1),
        ((500, {}, "oops"), "answered 500", 3),
        ((429, {"Retry-After": "3600"}, ""), "3600 seconds", 1),
        ((307, {"Location": "/elsewhere"}, ""), "redirects", 1),
        ((200, {}, "<html>"), "OpenAI-compatible", 1),
    ],
)
def test_a_failure_is_one_clear_error(mock, reply, says, requests):
    mock.replies = [reply]
    with pytest.raises(EndpointError, match=says) as caught:
        parse_with_model("rose", mock.endpoint)
    assert KEY not in str(caught.value)
    assert len(mock.requests) == requests


def unsupported(message):
    return 400, {}, json.dumps({"error": {"message": message, "type": "invalid_request_error"}})


def test_a_reasoning_model_is_asked_without_the_settings_that_it_refuses(mock):
    mock.replies = [
        unsupported("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        unsupported("Unsupported value: 'temperature' does not support 0 with this model."),
        GOOD,
    ]
    assert parse_with_model("rose", mock.endpoint).lead == ("rose",)
    body = mock.requests[-1][2]
    assert {"temperature", "max_tokens"}.isdisjoint(body)
    assert body["max_completion_tokens"] >= 1024
    parse_with_model("rose", mock.endpoint)
    assert len(mock.requests) == 3


def test_a_thinking_model_gets_more_tokens_once(mock):
    mock.replies = [said("", "length"), GOOD]
    assert parse_with_model("rose", mock.endpoint).lead == ("rose",)
    assert [body["max_tokens"] for _, _, body in mock.requests] == [2048, 16384]
    mock.replies, mock.requests = [said('{"lead": ["ro', "length")], []
    with pytest.raises(AnswerError, match="ran out of tokens"):
        parse_with_model("musk", mock.endpoint)
    assert len(mock.requests) == 2


@pytest.mark.parametrize(
    ("reply", "says"),
    [(said("", refusal="I can't help."), "I can't help"), (said("", "content_filter"), "filter")],
)
def test_a_refusal_is_reported_and_not_retried(mock, reply, says):
    mock.replies = [reply]
    with pytest.raises(AnswerError, match=f"refused to answer.*{says}"):
        parse_with_model("rose", mock.endpoint)
    assert len(mock.requests) == 1


@pytest.mark.parametrize(
    "wrapping", ["```json\n%s\n```", "Here it is:\n%s\nEnjoy!", '<think>{"lead"?}</think>\n%s']
)
def test_wrapped_json_is_read_at_once(mock, wrapping):
    mock.replies = [said(wrapping % json.dumps({"lead": ["rose"], "ambient": [], "absent": []}))]
    assert parse_with_model("rose", mock.endpoint).lead == ("rose",)
    assert len(mock.requests) == 1


def test_the_model_fills_the_same_target_as_the_built_in_parser(mock):
    notes = [
        {"name": "Bergamot", "descriptor": "bergamot", "stage": "top", "weight": 1},
        {"name": "oud", "descriptor": "woody", "stage": "base", "weight": 1},
    ]
    summary = {"lead": ["bergamot", "woody"], "ambient": [], "absent": []}
    rest = {"refused": ["limonene"], "only": "natural", "tenacity": 1, "product": "candle"}
    mock.replies = [said({**summary, "notes": notes, **rest})]
    brief = parse_with_model("anything", mock.endpoint)
    built_in = parse("Top: bergamot. Base: oud. No limonene, naturals only, lasting, for a candle")
    for field in ("wanted_materials", "refused_materials", "kinds", "tenacity", "product"):
        assert getattr(brief.target, field) == getattr(built_in.target, field) != ()
    assert [(note.accord, note.stage) for note in brief.target.notes] == [
        ("bergamot", "top"),
        ("oud", "base"),
    ]


def test_a_stopped_server_is_an_error(mock):
    mock.server.shutdown()
    mock.server.server_close()
    with pytest.raises(EndpointError, match="Cannot reach"):
        parse_with_model("rose", mock.endpoint)


def test_configuration(monkeypatch):
    assert configured_endpoint() is None
    with pytest.raises(AttarError, match="no endpoint"):
        configured_endpoint(model="small")
    monkeypatch.setenv("ATTAR_LLM_URL", "http://localhost/v1")
    with pytest.raises(AttarError, match="no model"):
        configured_endpoint()
    monkeypatch.setenv("ATTAR_LLM_MODEL", "small")
    assert configured_endpoint(model="large") == Endpoint("http://localhost/v1", "large")


@pytest.mark.parametrize("url", ["localhost:1", f"http://me:{KEY}@localhost", "http://localhost:x"])
def test_a_bad_url_is_refused_unquoted(url):
    with pytest.raises(AttarError, match="URL must") as caught:
        Endpoint(url, "small")
    assert KEY not in str(caught.value)
