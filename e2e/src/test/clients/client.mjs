// Drives the official TypeScript MCP client as client.py does the Python one: client.mjs URL MODE.
// With BRIDGE, a JSON list of a command and its arguments, it speaks over that command's standard streams.
// MODE is "auto", the revision to offer in a handshake, or "v1" for the earlier package, which many hosts still embed.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const [url, mode] = process.argv.slice(2);
const require = createRequire(`${process.env.POSTERN_MCP_CLIENTS}/package.json`);
const { Client, StreamableHTTPClientTransport } =
  mode === "v1"
    ? {
        ...require("@modelcontextprotocol/sdk/client/index.js"),
        ...require("@modelcontextprotocol/sdk/client/streamableHttp.js"),
      }
    : require("@modelcontextprotocol/client");
const options = { v1: {}, auto: { versionNegotiation: { mode } } }[mode] ?? { supportedProtocolVersions: [mode] };
const emit = (document) => console.log(JSON.stringify(document));

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const { POSTERN_TOKEN: token, REDIRECT_URI: redirectUrl, BRIDGE: bridge } = process.env;
const kept = {};
const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: "TypeScript client", redirect_uris: [redirectUrl] },
  redirectToAuthorization: (address) => emit({ authorize: address }),
};
for (const name of ["ClientInformation", "Tokens", "CodeVerifier", "DiscoveryState"]) {
  authProvider[`save${name}`] = (value) => void (kept[name] = value);
  authProvider[name[0].toLowerCase() + name.slice(1)] = () => kept[name];
}
authProvider.invalidateCredentials = () => delete kept.Tokens;

function newTransport() {
  if (bridge) {
    const [command, ...args] = JSON.parse(bridge);
    const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");
    return new StdioClientTransport({ command, args, env: process.env });
  }
  const access = token ? { requestInit: { headers: { Authorization: `Bearer ${token}` } } } : { authProvider };
  return new StreamableHTTPClientTransport(new URL(url), access);
}

const listChanged = { tools: { onChanged: (error, tools) => emit({ changed: tools?.map((tool) => tool.name) }) } };
const newClient = () =>
  new Client({ name: "postern-test", version: "1.0.0" }, process.env.WATCH ? { ...options, listChanged } : options);
let transport = newTransport();
if (!token) {
  await newClient().connect(transport).catch(() => {});
  await transport.finishAuth(new URL((await lines.next()).value).searchParams);
  transport = newTransport();
}
const client = newClient();
client.onerror = (error) => console.error(error);
await client.connect(transport);
const { tools } = await client.listTools();
emit({ revision: transport.protocolVersion, instructions: client.getInstructions(), tools });
for await (const line of lines) {
  emit(await client.callTool(JSON.parse(line)).catch((error) => ({ code: error.code, message: error.message })));
}
// Closing cuts the stream of notifications, which the client takes for an error.
client.onerror = undefined;
await client.close();
