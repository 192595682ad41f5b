// Loaded before a Node.js server. On the relay's signal it uses both of Node's HTTP clients once, so that a call does
// not wait for them to load. That is after the server has started, which may have set up its own.
process.once("SIGURG", () => {
  const url = "https://localhost/postern-warm-up";
  require("node:https")
    .get(url, { agent: false }, (reply) => reply.resume())
    .on("error", () => {});
  globalThis.fetch?.(url).then((reply) => reply.json()).catch(() => {});
});
