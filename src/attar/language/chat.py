"""Asking an OpenAI-compatible endpoint for JSON, with bounded retries and a cache.

The key is read from `ATTAR_LLM_KEY` for each request and goes nowhere but its header.
"""

import hashlib
import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

from attar.language.endpoint import AnswerError, Endpoint, EndpointError
from attar.support.cache import Cache
from attar.support.errors import AttarError
from attar.support.progress import log
from attar.support.terminal import printable

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")

ATTEMPTS = 3
MAX_WAIT_S = 60.0
TIMEOUT_S = 300.0
# A thinking model may spend the first allowance on thought alone; it then gets the second.
TOKEN_ALLOWANCES = (2_048, 16_384)
_TOKEN_LIMITS = ("max_tokens", "max_completion_tokens")
_THOUGHT = re.compile(r"^.*</think(?:ing)?>", re.DOTALL)
_BUSY_STATUSES = (408, 429, 500, 502, 503, 504)
_ADVICE = {
    401: "Check ATTAR_LLM_KEY.",
    403: "Check ATTAR_LLM_KEY.",
    404: "Check the model's name, and that the URL ends as the API's does, usually in /v1.",
}


def _api_key() -> str:
    key = os.environ.get("ATTAR_LLM_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise AttarError("ATTAR_LLM_KEY holds a character that no key has. Set it again.")
    return key


def _redact_key(text: str) -> str:
    """A server's text with the API key hidden, as it may quote the key back."""
    return text.replace(key, "[key]") if (key := _api_key()) else text


def _retry_delay_s(response: "httpx.Response", attempt: int) -> float:
    """The seconds to wait: what Retry-After says, as a number or a date, else 1, then 2."""
    from email.utils import parsedate_to_datetime

    header = response.headers.get("Retry-After", "").strip()
    if header.replace(".", "", 1).isdecimal():
        return float(header)
    try:
        return max(parsedate_to_datetime(header).timestamp() - time.time(), 0.0)
    except ValueError:
        return float(2**attempt)


def _status_error(endpoint: Endpoint, response: "httpx.Response") -> EndpointError:
    status = response.status_code
    if response.is_redirect:
        return EndpointError(
            f"{endpoint.url} redirects elsewhere, and attar sends a brief only where you say. "
            "Give the final URL."
        )
    said = printable(" ".join(_redact_key(response.text).split())[:200])
    return EndpointError(
        f"{endpoint.url} answered {status}: {said} {_ADVICE.get(status, '')}".strip()
    )


def _post(endpoint: Endpoint, body: dict[str, Any]) -> "httpx.Response":
    import httpx

    url = endpoint.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    headers = {"Authorization": f"Bearer {key}"} if (key := _api_key()) else {}
    # A proxy set for the internet must not see a brief meant for this machine.
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    try:
        return httpx.post(url, json=body, headers=headers, timeout=TIMEOUT_S, trust_env=not local)
    except httpx.TimeoutException:
        raise EndpointError(f"{endpoint.url} gave no answer in {TIMEOUT_S:.0f} seconds.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise EndpointError(
            f"Cannot reach {endpoint.url}: {_redact_key(str(error))}. Is its server running?"
        ) from None


def _post_when_free(endpoint: Endpoint, body: dict[str, Any]) -> "httpx.Response":
    """The server's response, waiting out a busy spell."""
    for attempt in range(ATTEMPTS):
        response = _post(endpoint, body)
        if response.status_code not in _BUSY_STATUSES or attempt == ATTEMPTS - 1:
            break
        pause = _retry_delay_s(response, attempt)
        if pause > MAX_WAIT_S:
            raise EndpointError(f"{endpoint.url} is busy; try again in {pause:.0f} seconds.")
        log.info("%s answered %d; waiting %.0f s.", endpoint.url, response.status_code, pause)
        time.sleep(pause)
    return response


def _drop_refused_setting(body: dict[str, Any], response: "httpx.Response") -> bool:
    """Take a setting that the server objects to out of the request; False if it names none.

    OpenAI's reasoning models take no `temperature`, and know `max_tokens` by another name.
    """
    if response.status_code not in (400, 422):
        return False
    for setting in ("temperature", *_TOKEN_LIMITS):
        if setting in body and setting in response.text:
            value = body.pop(setting)
            if setting == _TOKEN_LIMITS[0] and _TOKEN_LIMITS[1] in response.text:
                body[_TOKEN_LIMITS[1]] = value
            return True
    return False


class _Reply(NamedTuple):
    text: str
    is_cut_short: bool


def _complete(endpoint: Endpoint, body: dict[str, Any]) -> _Reply:
    """The model's reply. `body` loses the settings that the server refuses."""
    response = _post_when_free(endpoint, body)
    while _drop_refused_setting(body, response):
        response = _post_when_free(endpoint, body)
    if not response.is_success:
        raise _status_error(endpoint, response)
    try:
        choice = response.json()["choices"][0]
        content, refusal = choice["message"].get("content"), choice["message"].get("refusal")
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
    except (ValueError, LookupError, TypeError, AttributeError):
        raise EndpointError(
            f"{endpoint.url} did not answer as an OpenAI-compatible API does. Check the URL."
        ) from None
    if refusal or choice.get("finish_reason") == "content_filter":
        reason = printable(_redact_key(str(refusal or "the service's content filter stopped it.")))
        raise AnswerError(f"{endpoint.model} refused to answer: {reason[:200]}")
    return _Reply(_redact_key(str(content or "")), choice.get("finish_reason") == "length")


def _whole_reply(endpoint: Endpoint, body: dict[str, Any]) -> str:
    """The text of a reply that was not cut short, for which the allowance is raised once."""
    reply = _complete(endpoint, body)
    limit = next((name for name in _TOKEN_LIMITS if name in body), "")
    if reply.is_cut_short and body.get(limit) == TOKEN_ALLOWANCES[0]:
        body[limit] = TOKEN_ALLOWANCES[1]
        reply = _complete(endpoint, body)
    if reply.is_cut_short:
        raise AnswerError(
            f"{endpoint.model} ran out of tokens before it finished its answer. Give it a longer "
            "context, turn its thinking down, or name another model."
        )
    return reply.text


def _json_in(reply: str) -> Any:
    """The JSON of a reply, without the thoughts, code fence or chat that may surround it."""
    answer = _THOUGHT.sub("", reply)
    return json.JSONDecoder().raw_decode(answer, max(answer.find("{"), 0))[0]


def ask(
    endpoint: Endpoint,
    system: str,
    user: str,
    schema: dict[str, Any],
    validate: Callable[[Any], T],
) -> T:
    """Ask for JSON that fits `schema`, and return what `validate` makes of it.

    `validate` rejects an answer by raising ValueError; the model is told why and asked again.
    Valid answers are cached. Raises AnswerError if none is valid, else EndpointError.
    """
    messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
    body = {
        "model": endpoint.model,
        "messages": messages,
        "temperature": 0,
        "max_tokens": TOKEN_ALLOWANCES[0],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": True, "schema": schema},
        },
    }
    digest = hashlib.sha256(json.dumps([endpoint.url, body]).encode()).hexdigest()
    cache = Cache("answers")
    with suppress(KeyError, ValueError):
        return validate(json.loads(cache.read([digest])[digest]))
    for _ in range(ATTEMPTS):
        reply = _whole_reply(endpoint, body)
        try:
            answer = _json_in(reply)
            result = validate(answer)
        except ValueError as error:
            fault = "It is not JSON." if isinstance(error, json.JSONDecodeError) else str(error)
            messages += [
                {"role": "assistant", "content": reply},
                {"role": "user", "content": f"That answer is not valid. {fault} Answer again."},
            ]
            continue
        cache.write({digest: json.dumps(answer).encode()})
        return result
    raise AnswerError(
        f"{endpoint.model} gave no valid answer in {ATTEMPTS} tries. The last: "
        f"{printable(fault[:200])} Try a larger model."
    )
