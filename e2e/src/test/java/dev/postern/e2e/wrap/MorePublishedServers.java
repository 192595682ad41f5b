package dev.postern.e2e.wrap;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Servers that take long to install. Run by {@code ./postern test --large}. */
@UsesSpace
class MorePublishedServers {
    @Test
    void github(Space space, @TempDir Path directory) throws Exception {
        new PublishedServer(
                        "npm:@modelcontextprotocol/server-github@2025.4.8",
                        26,
                        List.of("--host", "api.github.com", "--secret", "GITHUB_PERSONAL_ACCESS_TOKEN"),
                        new PublishedServer.Call(
                                "get-issue",
                                "{'owner':'a','repo':'b','issue_number':1}",
                                "/repos/a/b/issues/1",
                                "{'title':'Marker'}"),
                        new PublishedServer.Call(
                                "create-issue",
                                "{'owner':'a','repo':'b','title':'Hello'}",
                                "/repos/a/b/issues",
                                "{'number':2}"))
                .readsWithTheRealToken_andWritesOnceAfterApproval(space, directory);
    }

    @Test
    void notion_whichSearchesWithPost(Space space, @TempDir Path directory) throws Exception {
        new PublishedServer(
                        "npm:@notionhq/notion-mcp-server@2.5.2",
                        24,
                        List.of(
                                "--host",
                                "api.example.com",
                                "--secret",
                                "NOTION_TOKEN",
                                "--env",
                                "BASE_URL=https://api.example.com",
                                "--read",
                                "POST /v1/search"),
                        new PublishedServer.Call(
                                "api-post-search", "{'query':'x'}", "/v1/search", "{'results':['Marker']}"),
                        new PublishedServer.Call(
                                "api-create-a-comment",
                                "{'parent':{'page_id':'1'},'rich_text':[{'text':{'content':'Hello'}}]}",
                                "/v1/comments",
                                "{'id':'1'}"))
                .readsWithTheRealToken_andWritesOnceAfterApproval(space, directory);
    }

    @Test
    void atlassian(Space space, @TempDir Path directory) throws Exception {
        new PublishedServer(
                        "pypi:mcp-atlassian==0.23.1",
                        63,
                        List.of(
                                "--host",
                                "api.example.com",
                                "--secret",
                                "JIRA_PERSONAL_TOKEN",
                                "--env",
                                "JIRA_URL=https://api.example.com"),
                        new PublishedServer.Call(
                                "jira-get-issue",
                                "{'issue_key':'APP-1'}",
                                "/rest/api/2/issue/APP-1",
                                "{'id':'1','key':'APP-1','fields':{'summary':'Marker'}}"),
                        new PublishedServer.Call(
                                "jira-add-comment",
                                "{'issue_key':'APP-1','body':'Hello'}",
                                "/rest/api/2/issue/APP-1/comment",
                                "{'id':'1','body':'Hello'}"))
                .readsWithTheRealToken_andWritesOnceAfterApproval(space, directory);
    }
}
