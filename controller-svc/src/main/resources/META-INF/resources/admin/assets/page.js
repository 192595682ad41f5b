/** Returns a successful response, or throws the Space's own account of what is wrong. */
export async function post(address, body) {
  const raw = body instanceof Blob;
  const response = await fetch(address, {
    method: "POST",
    headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
    body: raw ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The Space did not answer. Reload the page to see whether this took effect.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: `The Space answered ${response.status}.` }));
  const findings = (problem.findings ?? []).map(({ file, line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`);
  throw Object.assign(new Error([problem.detail, ...findings].join("\n")), { problem });
}

/** Gives up after a few seconds, so that a Space that hangs is not taken for one with no news. */
export async function get(address) {
  const response = await fetch(address, { redirect: "error", signal: AbortSignal.timeout(8000) });
  if (!response.ok) throw new Error(`The Space answered ${response.status}. Reload the page.`);
  return response;
}

export function message(className, textContent) {
  return Object.assign(document.createElement("p"), { className, textContent, role: "alert", dir: "auto" });
}

/** The server knows no time zone, so it writes UTC. */
export function showTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    time.textContent = moment.toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  }
}
