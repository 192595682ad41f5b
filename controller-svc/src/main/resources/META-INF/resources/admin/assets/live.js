// Keeps the count of waiting requests current on every page, and the Inbox's list on its own.
import { showTimes } from "./page.js";

const count = document.getElementById("waiting");
const PAUSE_MS = 2000;
const SETTLE_MS = 700;

async function get(address) {
  const response = await fetch(address, { redirect: "error" });
  if (!response.ok) throw new Error(`answered ${response.status}`);
  return response;
}

/** A card has just come under the pointer, so for a moment a click that was meant for another must not answer it. */
let settling;
function settle(list) {
  list.dataset.moving = "";
  clearTimeout(settling);
  settling = setTimeout(() => delete list.dataset.moving, SETTLE_MS);
}

/** Leaves alone each card that stays, with whatever is typed in it. */
async function reconcile(list, open) {
  const shown = () => [...list.children].map((card) => card.dataset.request);
  for (const card of [...list.children]) {
    if (!open.includes(card.dataset.request) && !card.querySelector("[aria-busy], .error")) {
      card.remove();
      settle(list);
    }
  }
  if (open.some((id) => !shown().includes(id))) {
    const page = new DOMParser().parseFromString(await (await get(location.pathname)).text(), "text/html");
    const added = [...page.getElementById("requests").children].filter((card) => !shown().includes(card.dataset.request));
    if (!list.children.length) settle(list);
    list.append(...added);
    added.forEach(showTimes);
  }
}

async function poll() {
  try {
    const open = await (await get(count.dataset.source)).json();
    count.textContent = open.length || "";
    document.title = (open.length ? `(${open.length}) ` : "") + document.title.replace(/^\(\d+\) /, "");
    const list = document.getElementById("requests");
    if (list) await reconcile(list, open);
    document.getElementById("offline").hidden = true;
  } catch {
    document.getElementById("offline").hidden = false;
  }
  setTimeout(poll, PAUSE_MS);
}

// The page arrives with its cards marked as moving, since it may be what the last answer loaded.
document.querySelectorAll("[data-moving]").forEach(settle);
setTimeout(poll, PAUSE_MS);
