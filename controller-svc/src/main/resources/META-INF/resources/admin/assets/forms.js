// Sends each form without leaving the page, so that a refusal appears beside what was typed and nothing is lost.
import { replaceCard } from "./cards.js";
import { message, post, showTimes } from "./page.js";

const PROJECT = /^(shimpz\.toml|postern\.toml|pyproject\.toml|icon\.png|(actions|lib|tests)\/.+)$/;
const LEFT_BY_TOOLS = /\/(\.DS_Store|\.git|\.venv|__pycache__)(\/|$)|\.py[cod]$/;
const MAX_FILE_BYTES = 8 << 20;
const MAX_PROJECT_BYTES = 32 << 20;

/** Each name with the list of its values. */
function fields(form, button) {
  const data = new FormData(form, button);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
}

/** A project's own files in base64. The rest of its folder, such as .git or .env, never leaves this machine. */
async function folder(files) {
  const project = {};
  let size = 0;
  for (const file of files) {
    const path = file.webkitRelativePath.replace(/^[^/]*\//, "");
    if (PROJECT.test(path) && !LEFT_BY_TOOLS.test(path)) {
      size += file.size;
      if (size > MAX_PROJECT_BYTES) throw new Error("The project's files are larger than 32 MiB in all.");
      if (file.size > MAX_FILE_BYTES) throw new Error(`${path} is larger than 8 MiB.`);
      const reader = new FileReader();
      await new Promise((done, failed) => {
        reader.onload = done;
        reader.onerror = () => failed(new Error(`${path} cannot be read. Choose the folder again.`));
        reader.readAsDataURL(file);
      });
      project[path] = file.size ? reader.result.replace(/^[^,]*,/, "") : "";
    }
  }
  return project;
}

async function passkey(address, values) {
  if (!window.PublicKeyCredential?.parseRequestOptionsFromJSON) {
    throw new Error("Passkeys need a current browser, and a Space at an https address or at localhost.");
  }
  const options = await (await post(address, values)).json();
  try {
    const credential = options.rp
      ? await navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(options) })
      : await navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options) });
    return credential.toJSON();
  } catch (error) {
    if (error.name === "InvalidStateError") throw new Error("This device already has a passkey for the Team.");
    throw error.name === "NotAllowedError" ? new Error("No passkey was given. Try again when you are ready.") : error;
  }
}

async function bodyOf(form, button) {
  const upload = form.querySelector("input[type=file]");
  if (upload) return upload.webkitdirectory ? folder(upload.files) : upload.files[0];
  const values = fields(form, button);
  if (button?.formNoValidate) {
    // Denying or removing needs no value, so a secret that was half typed is not sent.
    delete values.value;
  } else if (form.dataset.passkey) {
    values.passkey = await passkey(form.dataset.passkey, values);
  }
  return values;
}

/** A change that widens access needs a recent proof by passkey. The Space says so, and where to give one. */
async function submit(address, body) {
  try {
    return await post(address, body);
  } catch (error) {
    if (error.problem?.code !== "passkey-required") throw error;
    await post(error.problem.proof, { passkey: await passkey(`${error.problem.proof}/challenge`, {}) });
    return post(address, body);
  }
}

/** A page that answers a form, such as one with a new token, takes the place of this one and is never reloaded. */
async function show(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const main = page.querySelector("main");
  document.querySelector("main").replaceWith(main);
  document.title = page.title;
  history.replaceState(null, "", response.headers.get("Content-Location") ?? location.pathname);
  showTimes(main);
  main.focus();
  scrollTo(0, 0);
}

/** A page that is not in English says in its own language what kind of thing went wrong. The Space's details follow. */
function explained(error) {
  const words = document.getElementById("errors");
  if (!words) return message("error", error.message);
  const shown = message("error", `${words.getAttribute(`data-${error.problem?.code}`) ?? words.dataset.other}\n`);
  shown.append(Object.assign(document.createElement("small"), { lang: "en", textContent: error.message }));
  return shown;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy || form.closest("[data-moving]")) return;
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) return;
  form.querySelector(".error")?.remove();
  form.ariaBusy = "true";
  try {
    const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const response = await submit(address, await bodyOf(form, button));
    if (response.headers.get("Content-Type").startsWith("text/html")) return await show(response);
    const { next, card, warnings } = await response.json();
    if (card) await replaceCard(form.closest("[data-request]"), card, warnings);
    else location.assign(next);
  } catch (error) {
    // What an earlier form achieved would contradict it.
    document.querySelector("main > .notice")?.remove();
    form.appendChild(explained(error)).scrollIntoView({ block: "nearest" });
  } finally {
    form.ariaBusy = null;
  }
});

document.addEventListener("click", async (event) => {
  const { target } = event;
  // The second click of a double click may land on the next page, on a button that nobody has read.
  if (event.detail > 1 && target.closest("form button")) event.preventDefault();
  if (target.dataset.copy) {
    const text = document.getElementById(target.dataset.copy);
    getSelection().selectAllChildren(text);
    await navigator.clipboard.writeText(text.textContent);
    target.textContent = "Copied";
  }
});

// Narrows the Actions of a large review to those that hold every word.
document.addEventListener("input", ({ target }) => {
  if (!("search" in target.dataset)) return;
  const words = target.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const group of target.closest(".groups").querySelectorAll("details")) {
    for (const row of group.querySelectorAll("li")) row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    group.hidden = !group.querySelector("li:not([hidden])");
    group.open = words.length > 0;
  }
});

// An enrolment link's secret is in its fragment, which a browser sends to no server.
for (const input of document.querySelectorAll("[data-fragment]")) {
  const read = async () => {
    input.value = location.hash.slice(1);
    const refusal = await post(input.dataset.fragment, { link: [input.value] }).then(() => null, (error) => error);
    input.form.parentElement.querySelector(":scope > .error")?.remove();
    input.form.hidden = refusal?.problem?.status < 429;
    if (input.form.hidden) input.form.before(message("error", refusal.message));
  };
  addEventListener("hashchange", read);
  read();
}
// A notice is about what has just happened, so a reload or a bookmark must not bring it back.
const here = new URL(location);
if (here.searchParams.has("done")) {
  ["done", "short"].forEach((name) => here.searchParams.delete(name));
  history.replaceState(null, "", here);
}
showTimes(document);
