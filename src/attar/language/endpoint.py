"""Asking an OpenAI-compatible endpoint for JSON, with bounded retries and a cache.

The key is read from `ATTAR_LLM_KEY` for each request and goes nowhere but its header.
"""

import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from attar.support.errors import AttarError
from attar.support.progress import log
from attar.support.terminal import printable

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")

ATTEMPTS = 3
MAX_WAIT_S = 60.0
TIMEOUT_S = 120.0
_MAX_TOKENS = 1024
_BUSY_STATUSES = (408, 429, 500, 502, 503, 504)
_ADVICE = {
    401: "Check ATTAR_LLM_KEY.",
    403: "Check ATTAR_LLM_KEY.",
    404: "Check the model's name, and that the URL ends as the API's does, usually in /v1.",
}


class EndpointError(AttarError):
    """An endpoint that could not be reached or refused the request."""


class AnswerError(EndpointError):
    """A model that was reached but gave no valid answer."""


@dataclass(frozen=True)
class Endpoint:
    """A model behind an API's base URL, such as http://localhost:11434/v1."""

    url: str
    model: str

    def __post_init__(self) -> None:
        # A bad URL is never quoted back, as it may hold a secret.
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise AttarError("The endpoint's URL must look like http://localhost:11434/v1.")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise AttarError(
                "The endpoint's URL must hold no password or query; put a key in ATTAR_LLM_KEY."
            )


def configured_endpoint(url: str | None = None, model: str | None = None) -> Endpoint | None:
    """The endpoint that the arguments name, else `ATTAR_LLM_URL` and `ATTAR_LLM_MODEL`."""
    url = (url or os.environ.get("ATTAR_LLM_URL", "")).strip()
    if not url:
        if model:
            raise AttarError(
                "A model is named but no endpoint. Give its URL, or set ATTAR_LLM_URL."
            )
        return None
    model = (model or os.environ.get("ATTAR_LLM_MODEL", "")).strip()
    if not model:
        raise AttarError("An endpoint is named but no model. Name one, or set ATTAR_LLM_MODEL.")
    return Endpoint(url, model)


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


def _complete(endpoint: Endpoint, body: dict[str, Any]) -> str:
    """The text of the model's reply, waiting out a busy server."""
    for attempt in range(ATTEMPTS):
        response = _post(endpoint, body)
        if response.status_code not in _BUSY_STATUSES or attempt == ATTEMPTS - 1:
            break
        pause = _retry_delay_s(response, attempt)
        if pause > MAX_WAIT_S:
            raise EndpointError(f"{endpoint.url} is busy; try again in {pause:.0f} seconds.")
        log.info("%s answered %d; waiting %.0f s.", endpoint.url, response.status_code, pause)
        time.sleep(pause)
    if not response.is_success:
        raise _status_error(endpoint, response)
    try:
        return _redact_key(str(response.json()["choices"][0]["message"]["content"] or ""))
    except (ValueError, LookupError, TypeError):
        raise EndpointError(
            f"{endpoint.url} did not answer as an OpenAI-compatible API does. Check the URL."
        ) from None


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
    from attar.support.cache import Cache

    messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
    body = {
        "model": endpoint.model,
        "messages": messages,
        "temperature": 0,
        "max_tokens": _MAX_TOKENS,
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
        reply = _complete(endpoint, body)
        try:
            result = validate(json.loads(reply))
        except ValueError as error:
            fault = "It is not JSON." if isinstance(error, json.JSONDecodeError) else str(error)
            messages += [
                {"role": "assistant", "content": reply},
                {"role": "user", "content": f"That answer is not valid. {fault} Answer again."},
            ]
            continue
        cache.write({digest: reply.encode()})
        return result
    raise AnswerError(
        f"{endpoint.model} gave no valid answer in {ATTEMPTS} tries. The last: "
        f"{printable(fault[:200])} Try a larger model."
    )
