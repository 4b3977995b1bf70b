// Text that has been typed but not yet saved. It lives in the browser, apart for each tab.
//
// A tab has one draft, which is its editor's text. It may also have superseded texts, which were
// edited away before they could be saved. Those go among the file's versions, not into the file.

import { Disconnected, notify, request } from "./server.js";

const prefix = `draft ${document.body.dataset.workspace} `;
export const thisTab = crypto.randomUUID().slice(0, 8);

/** Store a draft, or with null drop it. Say whether that worked. */
function store(key, draft) {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify({ ...draft, at: Date.now() }));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false; // The browser's storage is full.
  }
}

/** Keep this tab's draft of the file at `url`, or with null drop it. Say whether that worked. */
export const keepDraft = (url, edit) => store(`${prefix}${url} ${thisTab}`, edit && { ...edit, url });

/** This tab's superseded texts that the server does not have yet, oldest first. */
export const superseded = [];

export function keepSuperseded(url, text) {
  const key = `${prefix}${url} ${crypto.randomUUID()}`;
  store(key, { url, text, isSuperseded: true });
  superseded.push({ key, url, text });
}

/** Send the texts in a list, and take each off it when the server has it. */
export async function sendSuperseded(texts) {
  while (texts.length > 0) {
    const { key, url, text } = texts[0];
    await request(`${url}/draft`, { text });
    store(key, null);
    texts.shift();
  }
}

/** Save the drafts that other pages left behind. Return those that still cannot be saved. */
async function recover() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  const all = keys.map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) }));
  all.sort((a, b) => a.at - b.at);
  await sendSuperseded(all.filter((each) => each.isSuperseded)).catch(() => {}); // The next page tries again.
  const unsaved = [];
  for (const draft of all.filter((each) => !each.isSuperseded).reverse()) {
    const { key, url, text, base, tab, edits } = draft;
    const what = url.split("/").slice(2).join(" ");
    try {
      const { kept } = JSON.parse(await request(url, { text, base, tab, edits, mode: "recover" }));
      // Its tab may still be open, and have typed more in the meantime.
      if (JSON.parse(localStorage.getItem(key))?.text === text) store(key, null);
      if (kept) notify(`The file of ${what} changed before your last edits could be saved, so they are kept as ${kept}.`);
    } catch (error) {
      unsaved.push(draft);
      if (!(error instanceof Disconnected)) notify(`Your last edits of ${what} could not be saved. ${error.message}`, { topic: `unsaved ${url}` });
    }
  }
  return unsaved;
}

export const unsavedDrafts = recover();

/** Return a position that the page's address holds, or 0. */
export const fromAddress = (name) => Number.parseInt(new URLSearchParams(location.search).get(name)) || 0;

let addressUpdate;

/** Put a position into the address, for a reload, Back and a copied link. */
export function keepInAddress(name, position) {
  clearTimeout(addressUpdate);
  const address = `?${name}=${position}`;
  try {
    history.replaceState(null, "", address);
  } catch {
    addressUpdate = setTimeout(keepInAddress, 1000, name, position); // Safari limits how often.
  }
}

/** Make a field's value survive a reload. */
export function keepField(field) {
  const key = `field ${document.body.dataset.workspace} ${field.dataset.keep || field.id}`;
  const property = ["checkbox", "radio"].includes(field.type) ? "checked" : "value";
  const kept = localStorage.getItem(key);
  if (kept !== null) field[property] = JSON.parse(kept);
  if (field.selectedIndex < 0) field.selectedIndex = 0; // That choice is no longer offered.
  const keep = () => localStorage.setItem(key, JSON.stringify(field[property]));
  // A radio button gets no event when another is chosen, so its whole form is listened to.
  (field.type === "radio" ? field.form : field).addEventListener("input", keep);
}
