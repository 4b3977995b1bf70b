// The earlier versions of a file: list them, and show the one that is chosen.

import { fromAddress, keepInAddress, unsavedDrafts } from "./drafts.js";
import "./pad.js";
import { byId, report, update } from "./server.js";

const list = byId("number");
const { url } = list.dataset;

async function show() {
  if (!list.value) return;
  keepInAddress("version", list.value);
  await update(`${url}/show`, { number: list.value }).catch(report);
  byId("code").querySelector(".changed")?.scrollIntoView({ block: "nearest" });
}

list.onchange = show;
await unsavedDrafts; // What closed tabs have left behind belongs in the list.
await update(`${url}/list`).catch(report);
list.value = fromAddress("version");
list.selectedIndex = Math.max(list.selectedIndex, 0);
show();
