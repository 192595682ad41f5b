// The chaos run's MCP server. It hands back whatever the provider says.
const send = async (method, call) => {
  const response = await fetch(`https://api.example.com/entries?call=${call}`, {
    method,
    headers: { Authorization: `Bearer ${process.env.API_TOKEN}` },
    body: method === "POST" ? new URLSearchParams({ text: Math.random() }) : undefined,
  });
  const text = `${await response.text()} ${[...response.headers]}`;
  return { isError: !response.ok, content: [{ type: "text", text }] };
};

const inputSchema = { type: "object", properties: { call: { type: "string" } } };
const answers = {
  initialize: () => ({ protocolVersion: "2025-06-18", capabilities: { tools: {} } }),
  "tools/list": () => ({ tools: ["read", "write"].map((name) => ({ name, description: "Entries.", inputSchema })) }),
  "tools/call": ({ name, arguments: input }) => send(name === "read" ? "GET" : "POST", input.call),
};
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: await answers[method](params) }));
  });
