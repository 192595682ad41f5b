package dev.postern.e2e.wrap;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One server from npm and one from PyPI. {@link MorePublishedServers} has others. */
@UsesSpace
class PublishedServersTest {
    @Test
    void slack_whoseClientIgnoresProxyVariables(Space space, @TempDir Path directory) throws Exception {
        new PublishedServer(
                        "npm:@modelcontextprotocol/server-slack@2025.4.25",
                        8,
                        List.of("--host", "slack.com", "--secret", "SLACK_BOT_TOKEN", "--env", "SLACK_TEAM_ID=T1"),
                        new PublishedServer.Call(
                                "slack-list-channels",
                                "{}",
                                "/api/conversations.list",
                                "{'ok':true,'channels':[{'name':'Marker'}]}"),
                        new PublishedServer.Call(
                                "slack-post-message",
                                "{'channel_id':'C1','text':'Hello'}",
                                "/api/chat.postMessage",
                                "{'ok':true}"))
                .readsWithTheRealToken_andWritesOnceAfterApproval(space, directory);
    }

    @Test
    void grafana_whichBringsAGoProgram(Space space, @TempDir Path directory) throws Exception {
        new PublishedServer(
                        "pypi:mcp-grafana==2.1.1",
                        79,
                        List.of(
                                "--host",
                                "api.example.com",
                                "--secret",
                                "GRAFANA_SERVICE_ACCOUNT_TOKEN",
                                "--env",
                                "GRAFANA_URL=https://api.example.com"),
                        new PublishedServer.Call(
                                "list-datasources",
                                "{}",
                                "/api/datasources",
                                "[{'id':1,'uid':'a','name':'Marker','type':'loki'}]"),
                        new PublishedServer.Call(
                                "create-folder",
                                "{'title':'Hello'}",
                                "/api/folders",
                                "{'id':1,'uid':'a','title':'Hello'}"))
                .readsWithTheRealToken_andWritesOnceAfterApproval(space, directory);
    }
}
