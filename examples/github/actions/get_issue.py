from typing import Annotated

from lib.github import GitHub, Owner, Repo
from lib.issues import Summary, summarize
from shimpz import Context, action

# An emoji takes 12 bytes of escaped JSON, so this many characters always fit in a result's 512 KiB.
MAX_BODY = 36_000


class Issue(Summary):
    body: Annotated[str, "Markdown. Empty if the issue has none."]
    body_truncated: Annotated[bool, "Whether the body was cut to fit. The whole text is at url."]
    is_pull_request: Annotated[bool, "Issues and pull requests share their numbers."]


@action(
    description="Read one issue, with its text.",
    stored_inputs=["github-token"],
    human_requests=["input:password"],
    effect="read_only",
)
async def run(
    owner: Owner, repo: Repo, number: Annotated[int, "The issue's number.", {"minimum": 1}], *, ctx: Context
) -> Issue:
    issue = (await GitHub(ctx).call("GET", f"/repos/{owner}/{repo}/issues/{int(number)}")).json()
    body = issue.get("body") or ""
    return {
        **summarize(issue),
        "body": body[:MAX_BODY],
        "body_truncated": len(body) > MAX_BODY,
        "is_pull_request": "pull_request" in issue,
    }
