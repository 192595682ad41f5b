"""Calls GitHub's REST API. The token is not here: Postern adds it outside the sandbox."""

import json
from collections.abc import Mapping
from typing import Annotated

from shimpz import Context, InputRequest, Response, text

Owner = Annotated[
    str,
    "The user or organization that owns the repository.",
    {"pattern": "^[A-Za-z0-9][A-Za-z0-9_-]*$", "maxLength": 39},
]
Repo = Annotated[str, "The repository's name, without its owner.", {"pattern": "^[A-Za-z0-9._-]+$", "maxLength": 100}]

_TOKEN = InputRequest(
    "password",
    title=text("Connect GitHub"),
    description=text("Paste a personal access token with the Issues permission. Postern keeps it from this Assistant."),
    label=text("GitHub token"),
    min_length=1,
    stored_input="github-token",
)
_HEADERS = {
    "Accept": "application/vnd.github+json",
    # GitHub refuses a request without a User-Agent, and asks that it name the application.
    "User-Agent": "postern-github/0.1.0",
    "X-GitHub-Api-Version": "2022-11-28",
}
_ADVICE = {
    301: "The repository was renamed or the issue was transferred. Use its new owner and name.",
    # GitHub now and then refuses a good token, so the Action leaves it stored.
    401: "GitHub refused the token. Try once more. If that fails too, the Captain must store a new token.",
    403: "The token may not do this. Give it the Issues permission on this repository.",
    404: "No such repository or issue, or the token cannot see it. Check the names and the token's repositories.",
    410: "The issue was deleted, or the repository has issues turned off.",
    422: "GitHub refused the request's content. Correct the input.",
}


class GitHubError(RuntimeError):
    """GitHub answered, but not with success. The failure report takes its HTTP status from `response`."""

    def __init__(self, response: Response) -> None:
        super().__init__(f"{_advice(response)} (HTTP {response.status}{_explanation(response)})")
        self.response = response


class GitHub:
    """Asks for the token once, since no request may follow a fetch. Make one before an Action's first call."""

    def __init__(self, ctx: Context) -> None:
        ctx.request_stored_inputs(_TOKEN)
        self._ctx = ctx

    async def call(self, method: str, path: str, payload: Mapping[str, str] | None = None) -> Response:
        headers, body = _HEADERS, None
        if payload is not None:
            headers, body = _HEADERS | {"Content-Type": "application/json"}, json.dumps(payload, ensure_ascii=False)
        response = await self._ctx.fetch(method, f"https://api.github.com{path}", headers=headers, body=body)
        if not 200 <= response.status < 300:
            raise GitHubError(response)
        return response


def has_next_page(response: Response) -> bool:
    """A proxy may add a Link header of its own, so all of them are read."""
    return any(name.lower() == "link" and 'rel="next"' in value for name, value in response.headers)


def _advice(response: Response) -> str:
    # A rate limit can arrive as 403, where advice about permissions would mislead.
    limited = response.header("x-ratelimit-remaining") == "0" or b"rate limit" in response.body
    if response.status == 429 or (response.status == 403 and limited):
        wait = response.header("retry-after")
        return f"GitHub's rate limit is reached. Try again {f'in {wait} seconds' if wait else 'later'}."
    if response.status == 422 and b"pagination" in response.body.lower():
        return "GitHub serves no page this deep. Stop paging, or list only the open or only the closed issues."
    # A redirect of a POST is a 307.
    return _ADVICE.get(301 if response.status == 307 else response.status, "GitHub could not complete the request.")


def _explanation(response: Response) -> str:
    """GitHub's own words, with the fields it objects to. An outage page has none."""
    try:
        problem = response.json()
        details = [
            error if isinstance(error, str) else error.get("message") or f"{error.get('field')} {error.get('code')}"
            for error in problem.get("errors", [])
        ]
        return ", " + "; ".join([problem["message"], *details])
    except (ValueError, TypeError, KeyError, AttributeError):
        return ""
