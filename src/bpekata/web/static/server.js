// Talk to the server, and put the HTML that it returns into the page.

/** The server could not be reached, or no longer knows this browser. The page already says so. */
export class Disconnected extends Error {}

export const byId = (id) => document.getElementById(id);

/** Functions that must finish before a form is posted or a link followed. The editor saves in one. */
export const beforeActing = [];

export async function prepareToAct() {
  for (const prepare of beforeActing) await prepare();
}

// Every address starts with a secret root, which is new at each start of the server. A page that
// has the current root tells the older pages, so they go on working. Only this port hears it.
let root = document.body.dataset.root;
const otherPages = new BroadcastChannel(`root ${document.body.dataset.workspace}`);

async function shareRoot() {
  const tried = root;
  const response = await fetch(`${tried}/static/theme.js`, { cache: "no-store" }).catch(() => null);
  if (response?.ok) otherPages.postMessage({ newRoot: tried });
}

function moveTo(newRoot) {
  for (const link of document.querySelectorAll(`a[href^="${root}"]`)) link.href = link.pathname.replace(root, newRoot);
  history.replaceState(null, "", location.href.replace(root, newRoot));
  root = newRoot;
}

otherPages.onmessage = ({ data }) => (data.newRoot ? moveTo(data.newRoot) : shareRoot());
shareRoot();

/** Post `fields` as JSON, or without them just get. Throws an Error that holds the server's words. */
export async function request(url, fields, options = {}) {
  const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);
  const post = fields && { method: "POST", body: JSON.stringify(fields, wellFormed) };
  let response, text;
  try {
    response = await fetch(root + url, { ...post, ...options });
    text = await response.text();
  } catch {
    throw lose(`The pad's server cannot be reached. If it has stopped, start it again on port ${location.port || 80}, and open its link.`);
  }
  if (response.status === 403) {
    otherPages.postMessage({}); // This asks them for the current root.
    throw lose("The pad no longer knows this page. Open the new link that it printed, in another tab.");
  }
  if (!byId("connection").hidden) {
    byId("connection").hidden = true;
    document.dispatchEvent(new Event("reconnected"));
  }
  if (!response.ok) throw new Error(text);
  if (response.headers.has("Pad-Location")) {
    await prepareToAct();
    location.assign(root + response.headers.get("Pad-Location"));
  }
  return text;
}

function lose(cause) {
  if (byId("connection").textContent !== cause) byId("connection").textContent = cause;
  byId("connection").hidden = false;
  return new Disconnected(cause);
}

/**
 * Show a sentence above the page, perhaps with a button that does `action`.
 * It stays until it is dismissed, or another on the same topic replaces it.
 */
export function notify(sentence, { label, action, isError = false, topic = sentence } = {}) {
  const notice = byId("notice-template").content.firstElementChild.cloneNode(true);
  const [offer, dismiss] = notice.querySelectorAll("button");
  withdraw(topic);
  notice.dataset.topic = topic;
  notice.firstElementChild.append(...withCode(sentence));
  notice.classList.toggle("error", isError);
  offer.hidden = !action;
  offer.textContent = label ?? "";
  dismiss.onclick = () => (notice.remove(), byId("main").focus());
  offer.onclick = () => (dismiss.onclick(), action());
  byId("notices").append(notice);
}

/** Return a sentence as nodes, with what is in `backticks` set as code. */
export function withCode(sentence) {
  const asCode = (text) => Object.assign(document.createElement("code"), { textContent: text });
  return sentence.split(/`([^`]+)`/).map((part, index) => (index % 2 ? asCode(part) : part));
}

export function withdraw(topic) {
  for (const notice of byId("notices").children) if (notice.dataset.topic === topic) notice.remove();
}

export function report(error) {
  if (!(error instanceof Disconnected)) notify(error.message, { isError: true });
}

export function clearErrors() {
  for (const notice of byId("notices").querySelectorAll(".error")) notice.remove();
}

const latestRequest = new Map(); // by URL

/** Post, and show the reply, unless a later request to the same URL has overtaken it. */
export async function update(url, fields = {}) {
  const mine = Symbol();
  latestRequest.set(url, mine);
  const html = await request(url, fields);
  if (latestRequest.get(url) !== mine) return false;
  show(html);
  return true;
}

const lastShown = new WeakMap(); // the HTML that each element was last filled from

/** Fill each element of the page from the part of `html` that has its id. */
function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const part of [...template.content.children]) {
    const target = byId(part.id);
    if (part.dataset.notice) notify(part.dataset.notice, { topic: part.dataset.topic });
    else if (part.dataset.withdraw) withdraw(part.dataset.withdraw);
    else if (target && lastShown.get(target) !== part.outerHTML) fill(target, part);
  }
  const newest = document.querySelector("[data-newest]");
  if (newest && html.includes(" data-newest")) {
    newest.scrollIntoView({ block: "nearest" });
    newest.dispatchEvent(new Event("shown", { bubbles: true }));
  }
}

function fill(target, part) {
  lastShown.set(target, part.outerHTML);
  const focused = target.contains(document.activeElement) && document.activeElement;
  for (const key of Object.keys(target.dataset)) delete target.dataset[key];
  Object.assign(target.dataset, part.dataset);
  // Leading children that are the same stay, so that a screen reader announces only what is new.
  const [old, fresh] = [[...target.childNodes], [...part.childNodes]];
  let same = 0;
  while (same < old.length && old[same].isEqualNode(fresh[same] ?? null)) same++;
  for (const node of old.slice(same)) node.remove();
  target.append(...fresh.slice(same));
  if (focused && !focused.isConnected) {
    const next = target.querySelector("[autofocus]") ?? byId(target.dataset.thenFocus) ?? target.querySelector("button, a");
    (byId(focused.id) ?? next ?? byId("main")).focus();
  }
  if (same < fresh.length) target.dispatchEvent(new Event("shown", { bubbles: true }));
}

/** Call `job` now, and again `milliseconds` after each time that it ends. */
export async function repeat(job, milliseconds) {
  await job().catch(report);
  setTimeout(repeat, milliseconds, job, milliseconds);
}
