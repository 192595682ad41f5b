import asyncio
import json

import pytest
from actions import create_issue, get_issue, list_issues

from lib import github as github_library
from lib.github import GitHubError
from shimpz import Response

ISSUE = {
    "number": 7,
    "title": "The gate squeaks",
    "state": "open",
    "user": None,
    "body": None,
    "labels": [{"name": "bug"}],
    "assignees": None,
    "comments": 2,
    "created_at": "2026-01-02T03:04:05Z",
    "updated_at": "2026-01-03T03:04:05Z",
    "html_url": "https://github.com/acme/site/issues/7",
}


class GitHub:
    """Stands in for `ctx`: gives one answer and records the call."""

    def __init__(self, status, document, headers=()):
        body = document if isinstance(document, bytes) else json.dumps(document).encode()
        self.response = Response(status, tuple(headers), body)

    def request_stored_inputs(self, *requests):
        self.requested = [request.stored_input for request in requests]

    async def fetch(self, method, url, *, headers, body):
        assert self.requested == ["github-token"]
        self.request, self.headers, self.body = f"{method} {url}", headers, body
        return self.response

    def run(self, module, **arguments):
        return asyncio.run(module.run(owner="acme", repo="site", ctx=self, **arguments))


def test_list_leaves_out_pull_requests_and_reports_the_next_page():
    link = ("link", '<https://api.github.com/repositories/1/issues?page=3>; rel="next"')
    github = GitHub(
        200, [ISSUE | {"number": 8, "pull_request": {}}, ISSUE], [("link", "</app.css>; rel=preload"), link]
    )
    page = github.run(list_issues, state="all", page=2.0)
    assert ([issue["number"] for issue in page["issues"]], page["has_more"]) == ([7], True)
    assert github.request == "GET https://api.github.com/repos/acme/site/issues?state=all&per_page=30&page=2"
    assert set(github.headers) == {"Accept", "User-Agent", "X-GitHub-Api-Version"}


def test_last_page_has_no_more():
    github = GitHub(200, [], [("link", '<https://api.github.com/repositories/1/issues?page=1>; rel="prev"')])
    assert github.run(list_issues, state="open", page=2) == {"issues": [], "has_more": False}


def test_get_replaces_nulls():
    issue = GitHub(200, ISSUE).run(get_issue, number=7)
    assert (issue["body"], issue["author"], issue["assignees"], issue["labels"]) == ("", "ghost", [], ["bug"])


def test_longest_body_fits_in_a_result():
    issue = GitHub(200, ISSUE | {"body": "\U0001f600" * 65_536}).run(get_issue, number=7)
    assert issue["body_truncated"]
    assert len(json.dumps(issue)) < 512 * 1024


def test_second_call_of_one_action_asks_for_nothing():
    context = GitHub(200, ISSUE)
    client = github_library.GitHub(context)
    context.request_stored_inputs = None
    assert [asyncio.run(client.call("GET", path)).status for path in ("/a", "/b")] == [200, 200]


def test_create_posts_json():
    github = GitHub(201, ISSUE)
    assert github.run(create_issue, title='"Été"', body="") == {"number": 7, "url": ISSUE["html_url"]}
    assert github.request == "POST https://api.github.com/repos/acme/site/issues"
    assert json.loads(github.body) == {"title": '"Été"', "body": ""}


@pytest.mark.parametrize(
    ("status", "document", "headers", "advice"),
    [
        (301, {"message": "Moved Permanently"}, [], "renamed"),
        (401, {"message": "Bad credentials"}, [], "Try once more"),
        (422, {"message": "Pagination with the page parameter is not supported"}, [], "no page this deep"),
        (403, {"message": "Resource not accessible"}, [], "Issues permission"),
        (403, {"message": "Slow down"}, [("x-ratelimit-remaining", "0")], "rate limit"),
        (429, {}, [("retry-after", "60")], "in 60 seconds"),
        (404, {"message": "Not Found"}, [], "cannot see it"),
        (422, {"message": "Validation Failed", "errors": [{"field": "title", "code": "invalid"}]}, [], "title invalid"),
        (502, b"<html>", [], r"\(HTTP 502\)"),
    ],
)
def test_failure_says_what_to_do(status, document, headers, advice):
    with pytest.raises(GitHubError, match=advice):
        GitHub(status, document, headers).run(get_issue, number=7)
