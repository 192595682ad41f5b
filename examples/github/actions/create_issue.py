from typing import Annotated, TypedDict

from lib.github import GitHub, Owner, Repo
from shimpz import Context, action


class Created(TypedDict):
    number: int
    url: str


@action(
    description="Open a new issue in a repository.",
    stored_inputs=["github-token"],
    human_requests=["input:password"],
)
async def run(
    owner: Owner,
    repo: Repo,
    title: Annotated[str, {"minLength": 1, "maxLength": 256}],
    body: Annotated[str, "Markdown. It may be empty.", {"maxLength": 65_536}],
    *,
    ctx: Context,
) -> Created:
    issue = (await GitHub(ctx).call("POST", f"/repos/{owner}/{repo}/issues", {"title": title, "body": body})).json()
    return {"number": issue["number"], "url": issue["html_url"]}
