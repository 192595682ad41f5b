import pytest

from shimpz import Response
from shimpz._runtime.failure import describe
from shimpz.fetch import fetch_frame


@pytest.mark.parametrize(
    ("content_type", "body", "title"),
    [
        ("application/json; charset=ISO-8859-15", '"café €3"'.encode("iso-8859-15"), "café €3"),
        ('application/json;Charset="utf-16"', '"café €3"'.encode("utf-16"), "café €3"),
        ("application/json", '"café €3"'.encode("utf-8-sig"), "café €3"),
        ("application/json; charset=utf8mb4", '"café €3"'.encode(), "café €3"),
        ("application/json", rb'"party \ud83c"', "party \ufffd"),
        ("application/json", rb'"party \uD83C\uDF89"', "party \U0001f389"),
        ("application/json", b'"party \xf0\x9f"', "party \ufffd"),
    ],
)
def test_json_is_read_as_providers_send_it(content_type, body, title):
    assert Response(200, (("content-type", content_type),), body).json() == title


def test_failure_of_a_file_action_still_names_the_body_limit():
    with pytest.raises(ValueError, match="262144") as raised:
        fetch_frame("POST", "https://api.example.com", (), bytes(300_000), None)
    assert "at most 262144 bytes" in describe(raised.value, (), withhold=True)["message"]
    assert describe(ValueError("the file says hello"), (), withhold=True)["message"] == ""
