// Text that has been typed but not yet saved. It lives in the browser, one draft for each tab.

import { Disconnected, notify, request } from "./server.js";

const prefix = `draft ${document.body.dataset.workspace} `;
export const thisTab = crypto.randomUUID();

/** Keep a draft of the file at `url`, or with null drop it. Say whether that worked. */
export function keepDraft(url, draft) {
  const key = `${prefix}${url} ${thisTab}`;
  try {
    if (draft) localStorage.setItem(key, JSON.stringify({ ...draft, url, at: Date.now() }));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false; // The browser's storage is full.
  }
}

/** Save the drafts that earlier pages left behind. Return those that still cannot be saved. */
async function recover() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  const drafts = keys.map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) }));
  const unsaved = [];
  for (const draft of drafts.sort((a, b) => b.at - a.at)) {
    const { key, url, text, base } = draft;
    try {
      const { kept } = JSON.parse(await request(url, { text, base, mode: "recover" }));
      // Its tab may still be open, and have typed more in the meantime.
      if (JSON.parse(localStorage.getItem(key))?.text === text) localStorage.removeItem(key);
      const what = url.split("/").slice(2).join(" ");
      if (kept) notify(`The file of ${what} changed before your last edits were saved. The file is as it was, and your edits are kept as ${kept}.`);
    } catch (error) {
      unsaved.push(draft);
      if (!(error instanceof Disconnected)) notify(`${error.message} What you typed is kept in this browser.`);
    }
  }
  return unsaved;
}

export const unsavedDrafts = recover();

/** Make a field's value survive a reload. */
export function keepField(field) {
  const key = `field ${document.body.dataset.workspace} ${field.dataset.keep || field.id}`;
  const property = ["checkbox", "radio"].includes(field.type) ? "checked" : "value";
  const kept = localStorage.getItem(key);
  if (kept !== null) field[property] = JSON.parse(kept);
  const keep = () => localStorage.setItem(key, JSON.stringify(field[property]));
  // A radio button gets no event when another is chosen, so its whole form is listened to.
  (field.type === "radio" ? field.form : field).addEventListener("input", keep);
}
