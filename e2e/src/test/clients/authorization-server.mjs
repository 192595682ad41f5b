// oidc-provider as an OAuth provider: PKCE is required, and a refresh token works once; using it again ends its grant.
// Arguments: the port, the origin of the Space's Admin and a file with the client secret. /control is for the tests.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const library = `${process.env.POSTERN_MCP_CLIENTS}/node_modules/oidc-provider/lib/index.js`;
const { default: Provider } = await import(pathToFileURL(library));
const [port, origin, secretFile] = process.argv.slice(2);
const state = { fault: "", lifetime: 3600, refreshes: 0, issued: [] };

const client = (adapter, method) => ({
  client_id: adapter,
  client_secret: readFileSync(secretFile, "utf8").trim(),
  token_endpoint_auth_method: method,
  grant_types: ["authorization_code", "refresh_token", "client_credentials"],
  redirect_uris: [`${origin}/admin/oauth/${adapter}/callback`],
});
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [client("cloudflare", "client_secret_basic"), client("custom-example", "client_secret_post")],
  scopes: ["offline_access", "dns.read", "dns.write", "zone.read", "notes"],
  features: { devInteractions: { enabled: false }, revocation: { enabled: true }, clientCredentials: { enabled: true } },
  pkce: { required: () => true },
  issueRefreshToken: () => true,
  rotateRefreshToken: true,
  expiresWithSession: () => false,
  // Each authorization is a grant of its own, so that ending one leaves the others.
  loadExistingGrant: ({ oidc }) => oidc.result?.consent && provider.Grant.find(oidc.result.consent.grantId),
  ttl: { AccessToken: () => state.lifetime, ClientCredentials: () => state.lifetime },
  findAccount: (context, id) => ({ accountId: id, claims: () => ({ sub: id }) }),
  renderError: (context, error) => (context.body = error),
});
provider.use(async (context, next) => {
  await next();
  if (context.path === "/token" && context.status === 200) {
    state.issued.push(...["code", "code_verifier"].map((name) => context.oidc.params[name]).filter(Boolean));
    state.issued.push(...[context.body.access_token, context.body.refresh_token].filter(Boolean));
    context.body.vendor_extension = { anything: true };
    if (state.fault === "extra-scope") context.body.scope += " account.write";
    if (state.fault === "missing-scope") context.body.scope = "offline_access";
    if (state.fault === "no-expiry") delete context.body.expires_in;
  }
  if (["refresh_token", "client_credentials"].includes(context.oidc?.params?.grant_type)) state.refreshes++;
});

async function consent(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end('<!doctype html><form method="post"><button>Authorize</button></form>');
  }
  if (state.fault === "deny") return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId: "captain", clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId: "captain" }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

async function control(request, response) {
  const { end, ...changes } = await json(request);
  Object.assign(state, changes);
  if (end) await (await provider.RefreshToken.find(end)).destroy();
  const live = [];
  for (const token of state.issued) {
    if ((await provider.AccessToken.find(token)) || (await provider.RefreshToken.find(token))?.isValid) live.push(token);
  }
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify({ ...state, live }));
}

const serve = provider.callback();
createServer((request, response) => {
  if (request.url === "/control") return control(request, response);
  if (request.url.startsWith("/interaction/")) return consent(request, response);
  if (request.url.startsWith("/token") && state.fault === "hang") return;
  if (request.url.startsWith("/token") && state.fault === "503") return response.writeHead(503).end();
  return serve(request, response);
}).listen(port, "127.0.0.1", () => console.log("listening"));
