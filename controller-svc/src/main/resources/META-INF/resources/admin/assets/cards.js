// Changes the Inbox one card at a time, so that the others keep their place and whatever is typed in them.
import { get, message, showTimes } from "./page.js";

const SETTLE_MS = 700;
const FADE_MS = 30000;
const list = document.getElementById("requests");

/** A card has just come under the pointer, so for a moment a click that was meant for another must not answer it. */
let settling;
function settle() {
  list.dataset.moving = "";
  clearTimeout(settling);
  settling = setTimeout(() => delete list.dataset.moving, SETTLE_MS);
}

const cardOf = (id) => list.querySelector(`[data-request="${id}"]`);

function dismiss(card) {
  if (card.isConnected) settle();
  card.remove();
}

async function load(id) {
  const text = await (await get(`${list.dataset.source}/${id}`)).text();
  const card = new DOMParser().parseFromString(text, "text/html").body.firstElementChild;
  showTimes(card);
  return card;
}

/** Puts the request `id`, or what became of it, in the place of a card. */
export async function replaceCard(old, id, warnings = []) {
  const card = await load(id);
  if (!old.isConnected) return;
  if (cardOf(id) !== old) cardOf(id)?.remove();
  const focused = old.contains(document.activeElement);
  card.append(...warnings.map((warning) => message("callout", warning)));
  old.replaceWith(card);
  settle();
  if (focused) Object.assign(card, { tabIndex: -1 }).focus({ preventScroll: true });
  if ("fades" in card.dataset && !warnings.length) setTimeout(dismiss, FADE_MS, card);
}

/** `open` has the id of each open request, with whether it has gone stale. */
export async function reconcile(open) {
  if (!list) return;
  for (const card of list.querySelectorAll("[data-request]")) {
    const id = card.dataset.request;
    const outdated = !(id in open) || (open[id] && !("stale" in card.dataset));
    if (outdated && !card.querySelector("[aria-busy]")) await replaceCard(card, id);
  }
  for (const id of Object.keys(open).filter((id) => !cardOf(id))) {
    const card = await load(id);
    if (cardOf(id) || !card.dataset.request) continue;
    if (!list.querySelector("[data-request]")) settle();
    list.append(card);
  }
}

if (list) {
  // The page arrives with its cards marked as moving, since it may be what the last click loaded.
  settle();
  list.addEventListener("click", ({ target }) => "dismiss" in target.dataset && dismiss(target.closest(".closed")));
}
