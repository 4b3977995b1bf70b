// An open mock: the clock, which the server sets every second, and the conversation.

import { Editor, onShortcut } from "./editor.js";
import { hideRun, showRuns } from "./runs.js";
import { byId, notify, report, withdraw } from "./server.js";

const editor = new Editor({ onSettled: hideRun });
showRuns(editor);
byId("run-form").addEventListener("submit", () => editor.skipPause());
onShortcut({ s: () => editor.save().catch(report), Enter: () => byId("run-file").click() });

let deadline;
const setClock = () => (deadline = Date.now() + 1000 * byId("deadline").dataset.secondsLeft);

function drawClock() {
  const left = Math.round((deadline - Date.now()) / 1000);
  const [minutes, seconds] = [Math.floor(Math.abs(left) / 60), Math.abs(left) % 60];
  byId("clock").textContent = `${minutes}:${String(seconds).padStart(2, "0")} ${left < 0 ? "over" : "left"}`;
  byId("clock").classList.toggle("bad", left < 0);
}

const pane = byId("talk").parentElement;
const goToTalk = () => (withdraw("spoken"), pane.scrollIntoView({ block: "nearest" }));
const showLatest = () => (byId("talk").scrollTop = byId("talk").scrollHeight);

document.addEventListener("shown", ({ target }) => {
  if (target.id === "deadline") setClock();
  if (target.id === "output") {
    hideRun();
    target.parentElement.scrollTop = 0;
    target.parentElement.scrollIntoView({ block: "nearest" });
  }
  if (target.id === "conversation" || target.id === "pending") {
    showLatest();
    if (pane.contains(document.activeElement)) goToTalk();
    else if (!isInView(byId("talk"))) notify("The interviewer has spoken.", { label: "Go there", action: () => (goToTalk(), byId("say").focus()), topic: "spoken" });
  }
});

function isInView(element) {
  const [box, view] = [element.getBoundingClientRect(), byId("main").getBoundingClientRect()];
  return view.top <= box.bottom - 60 && box.bottom <= view.bottom;
}

byId("say").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing)) {
    event.preventDefault();
    byId("say-buttons").querySelector("button").click();
  }
});

setClock();
drawClock();
if (byId("conversation").childElementCount > 1) showLatest(); // A new mock is read from its top.
setInterval(drawClock, 250);
