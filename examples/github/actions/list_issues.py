from typing import Annotated, Literal, TypedDict

from lib.github import GitHub, Owner, Repo, has_next_page
from lib.issues import Summary, summarize
from shimpz import Context, action

# An issue can have 100 labels and 10 assignees, so 30 of them stay within a result's 4,096 JSON values.
# Bodies are left to get-issue, which keeps a page within 512 KiB.
PAGE_SIZE = 30


class Page(TypedDict):
    issues: list[Summary]
    has_more: Annotated[bool, "Whether there is a next page. It can be true of an empty page."]


@action(
    description="List a repository's issues, newest first, without pull requests.",
    stored_inputs=["github-token"],
    human_requests=["input:password"],
    effect="read_only",
)
async def run(
    owner: Owner,
    repo: Repo,
    state: Literal["open", "closed", "all"],
    page: Annotated[int, "Starts at 1. A page holds up to 30 issues.", {"minimum": 1}],
    *,
    ctx: Context,
) -> Page:
    # JSON does not tell 1 from 1.0, so an integer may arrive as a float.
    query = f"state={state}&per_page={PAGE_SIZE}&page={int(page)}"
    response = await GitHub(ctx).call("GET", f"/repos/{owner}/{repo}/issues?{query}")
    return {
        "issues": [summarize(item) for item in response.json() if "pull_request" not in item],
        "has_more": has_next_page(response),
    }
