// Keeps the count of waiting requests current on every page, and the Inbox's list on its own.
import { reconcile } from "./cards.js";
import { get } from "./page.js";

const count = document.getElementById("waiting");
const PAUSE_MS = 2000;

async function poll() {
  try {
    const open = await (await get(count.dataset.source)).json();
    const { length } = Object.keys(open);
    count.textContent = length || "";
    document.title = (length ? `(${length}) ` : "") + document.title.replace(/^\(\d+\) /, "");
    await reconcile(open);
    document.getElementById("offline").hidden = true;
  } catch {
    document.getElementById("offline").hidden = false;
  }
  setTimeout(poll, PAUSE_MS);
}

setTimeout(poll, PAUSE_MS);
