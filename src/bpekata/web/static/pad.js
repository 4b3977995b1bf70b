// What every page does. Templates ask for it with attributes:
//
//   data-post="URL"     on a form or a button: post, and show the parts of the page that come back
//   data-waiting="…"    beside data-post: words to show in #waiting until then
//   data-confirm="…"    beside data-post: ask first
//   data-load="URL"     post when the page opens or is returned to
//   data-poll="URL"     post every second
//   data-keep           on a field: keep its value over a reload
//   data-clear          on a field: empty it once it has been posted

import { keepField } from "./drafts.js";
import { byId, clearErrors, notify, prepareToAct, repeat, report, request, update } from "./server.js";

/** Return a form's values. Empty numbers are left out, and a repeated name's values are joined. */
export function fieldsOf(form, submitter) {
  const fields = {};
  for (const [name, value] of new FormData(form, submitter)) {
    if (value === "" && form.elements[name].type === "number") continue;
    fields[name] = name in fields ? `${fields[name]} ${value}` : value;
  }
  return fields;
}

async function act(source, fields, button = source) {
  const { post, waiting, confirm: question } = source.dataset;
  if (button.ariaBusy || (question && !confirm(question))) return false;
  clearErrors();
  button.ariaBusy = "true";
  if (waiting) byId("waiting").textContent = waiting;
  try {
    await prepareToAct();
    if (await update(post, fields)) source.dispatchEvent(new Event("replied", { bubbles: true }));
    return true;
  } catch (error) {
    report(error);
    return false;
  } finally {
    button.ariaBusy = null;
    if (waiting && byId("waiting").textContent === waiting) byId("waiting").textContent = "";
  }
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const source = submitter?.dataset.post ? submitter : form;
  const field = form.querySelector("[data-clear]");
  const sent = field?.value;
  if (source.dataset.post && (await act(source, fieldsOf(form, submitter), submitter ?? form))) {
    if (field && field.value === sent) {
      field.value = "";
      field.dispatchEvent(new Event("input"));
    }
  }
});

// A reply may put another button where the pressed one was, so a second press that follows at once
// in the same place is taken for part of the first. Only a stepper is meant to be pressed that fast.
let lastPress = { timeStamp: -Infinity };

function ignoreSecondPress(event) {
  const { target, timeStamp, detail, x, y } = event;
  if (!detail || target.closest(".stepper, #editor")) return; // Without a detail, it was a key.
  const isSecond = timeStamp - lastPress.timeStamp < 500 && Math.hypot(x - lastPress.x, y - lastPress.y) < 5;
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target.closest("button")) lastPress = { timeStamp, x, y };
}

document.addEventListener("click", ignoreSecondPress, { capture: true });
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button][data-post]");
  if (button) act(button, button.name ? { [button.name]: button.value } : {});
});

// Enter on a box would submit its form, so it ticks the box. A held Enter presses only once.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (event.target.matches("[type=checkbox]")) {
    event.preventDefault();
    if (!event.repeat) event.target.click();
  } else if (event.repeat && event.target.matches("input, button:not(.stepper *)")) event.preventDefault();
});

byId("theme").onclick = () => {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", (document.documentElement.dataset.theme = theme));
  document.dispatchEvent(new Event("theme"));
};

for (const warning of document.querySelectorAll("[data-notice]")) notify(warning.dataset.notice);
const keepFieldsIn = (part) => part.querySelectorAll("[data-keep]").forEach(keepField);
keepFieldsIn(document);
document.addEventListener("shown", ({ target }) => keepFieldsIn(target));
// Back can bring a page back as it was left, which may no longer be true.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
const { load, poll } = document.querySelector("main").dataset;
if (poll) repeat(() => update(poll), 1000);
if (load) {
  let loading = null;
  const reload = () => (loading ??= update(load).catch(report).finally(() => (loading = null)));
  window.addEventListener("focus", reload);
  document.addEventListener("reconnected", reload);
  reload();
}
repeat(async () => byId("connection").hidden || request("/static/theme.js"), 1000);
