"""An OpenAI-compatible endpoint that a user names, and its errors."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from attar.support.errors import AttarError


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
