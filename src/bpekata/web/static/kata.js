// A kata's page: a verdict after each save.

import { thisTab } from "./drafts.js";
import { Editor, onShortcut } from "./editor.js";
import { hideRun, showRuns } from "./runs.js";
import { byId, clearErrors, report, update } from "./server.js";

const editor = new Editor({
  onSettled: () => check(false),
  onProgress: (line) => {
    if (line && byId("verdict").ariaBusy) byId("checking").textContent = line;
  },
});

// A run brings forward the check that is due, which would otherwise put that run away.
byId("run-form").addEventListener("submit", () => (editor.skipPause(), check(false)));
showRuns(editor);

let checksBegun = 0;

async function check(deliberate) {
  const mine = ++checksBegun;
  hideRun();
  byId("verdict").ariaBusy = "true";
  byId("checking").textContent = "Checking…";
  try {
    await editor.save();
    const isShown = await update(byId("check").dataset.url, { deliberate, tab: thisTab });
    if (isShown && byId("run").hidden) editor.markLineOf(byId("verdict"));
  } catch (error) {
    report(error);
  }
  if (mine === checksBegun) {
    byId("verdict").ariaBusy = null;
    byId("checking").textContent = "";
  }
}

const checkNow = () => (clearErrors(), editor.skipPause(), check(true));
byId("check").onclick = checkNow;
onShortcut({ s: checkNow, Enter: checkNow });
document.addEventListener("reconnected", () => check(false));
document.addEventListener("shown", ({ target }) => {
  if (target.id === "verdict") target.parentElement.scrollTop = 0;
});
byId("start-again").addEventListener("replied", () => editor.sync().then(() => (editor.skipPause(), check(false)), report));
byId("help").addEventListener("click", hideRun);
check(false);
