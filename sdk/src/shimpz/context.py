"""What an Action can reach beyond its arguments."""

from collections.abc import Mapping
from typing import Any, Literal, NoReturn

from shimpz._requests.forms import authorization_form, input_form
from shimpz._requests.transcript import Transcript
from shimpz.action import ActionMetadata
from shimpz.fetch import Headers, ProviderChannel, Response, fetch_frame, service_url
from shimpz.human import InputRequest
from shimpz.message import Text


class Context:
    """Passed to an Action that declares `*, ctx: Context`. It never holds a credential.

    A request that has no answer yet raises an exception that ends the run. Once a person has answered, the Action
    runs again from the top and the same request returns, so make every request before the first fetch.
    """

    def __init__(
        self,
        transcript: Transcript | None = None,
        *,
        operation_id: str | None = None,
        channel: ProviderChannel | None = None,
    ) -> None:
        self._transcript = transcript or Transcript(ActionMetadata(""))
        self._operation_id = operation_id
        self._channel = channel
        self._secrets: list[str] = []

    @property
    def operation_id(self) -> str:
        """A UUID that stays the same across reruns of one operation, so it can serve as an idempotency key."""
        if self._operation_id is None:
            raise RuntimeError("operation_id exists only during an invocation")
        return self._operation_id

    def request_approval(self, *, title: Text, description: Text) -> None:
        """Return once a person has approved. After a denial the Action is not run again."""
        self._transcript.ask(authorization_form("approval", title, description))

    def request_auth(
        self, authentication: Literal["password", "totp", "passkey"], *, title: Text, description: Text
    ) -> None:
        """Return once a person has approved with that factor, which the Action never sees."""
        if authentication not in ("password", "totp", "passkey"):
            raise ValueError('authentication must be "password", "totp" or "passkey"')
        self._transcript.ask(authorization_form(f"auth:{authentication}", title, description))

    def request_input(self, request: InputRequest) -> Any:
        """A person's answer: a string, a list of them for `choices`, or None for a `password`."""
        form = input_form(request)
        return self._transcript.resolve([form]) if "stored_input" in form else self._transcript.ask(form)

    def request_stored_inputs(self, *requests: InputRequest) -> None:
        """Return if Postern holds all of these Stored Inputs; otherwise ask for the first that it lacks."""
        if not requests:
            raise TypeError("request_stored_inputs takes at least one InputRequest")
        self._transcript.resolve([input_form(request) for request in requests])

    def reject_stored_input(self, stored_input: str) -> NoReturn:
        """End the run and have Postern delete a value that the provider refused. Request it first."""
        self._transcript.reject(stored_input)

    def register_secret(self, value: str) -> None:
        """Keep a value that the Action learned, such as a session id, out of its failure report."""
        if not isinstance(value, str) or not 1 <= len(value) <= 16_384:
            raise ValueError("a secret must be a string of 1 to 16384 characters")
        if len(self._secrets) == 64:
            raise ValueError("an Action may register at most 64 secrets")
        self._secrets.append(value)

    async def fetch(
        self,
        method: str,
        url: str,
        *,
        headers: Headers = (),
        body: bytes | str | None = None,
        timeout_ms: int | None = None,
    ) -> Response:
        """Call a reviewed host. Credentials are added outside the sandbox.

        Every HTTP status is a Response; FetchError means there was none. One run may make 16 calls.
        """
        frame = fetch_frame(method, url, headers, body, timeout_ms)
        if self._channel is None:
            raise RuntimeError("fetch works only during an invocation")
        self._transcript.fetched = True
        return self._channel.exchange(frame)

    async def call_service(
        self,
        service: str,
        operation: str,
        *,
        query: Mapping[str, str] | None = None,
        headers: Headers = (),
        body: bytes | str | None = None,
    ) -> Response:
        """Call a Service's operation that postern.toml grants: one of its `writes` with a body, or else a read."""
        url = service_url(service, operation, query or {})
        return await self.fetch("GET" if body is None else "POST", url, headers=headers, body=body)
