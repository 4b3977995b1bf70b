// The Learn page is one form. Any change to it is posted, and the server draws that stage.

import { fromAddress, keepInAddress } from "./drafts.js";
import { fieldsOf } from "./pad.js";
import { Disconnected, byId, update, withCode } from "./server.js";
import { stepper } from "./stepper.js";

const form = byId("controls");
const rules = [...form.querySelectorAll("[name=rules]")];
let typing;
let shownModel;

async function show(extra = {}) {
  const fields = { ...fieldsOf(form), ...extra };
  form.dataset.view = fields.view;
  form.classList.toggle("loads-model", fields.view === "model" && fields.model !== shownModel);
  byId("house-rules").hidden = rules.every((rule) => rule.selectedIndex === 0);
  byId("stage").ariaBusy = "true";
  try {
    if (!(await update("/learn", fields))) return;
    const { rounds, step } = byId("stage").dataset;
    byId("step").max = rounds;
    if ("step" in extra || extra.to_difference) byId("step").value = step;
    keepInAddress("round", step);
    if (fields.view === "model") shownModel = fields.model;
    byId("problem").replaceChildren();
    form.querySelectorAll("#stage .tokens, .links, .merges").forEach(scrollToNewest);
  } catch (error) {
    if (!(error instanceof Disconnected)) byId("problem").replaceChildren(...withCode(error.message));
  }
  form.classList.remove("loads-model");
  byId("stage").ariaBusy = null;
}

function scrollToNewest(box) {
  const token = box.querySelector(".newest, [aria-current], .differs");
  if (token) box.scrollTo(token.offsetLeft - box.clientWidth / 2, token.offsetTop - box.clientHeight / 2);
}

const goTo = stepper(show, 700);

form.addEventListener("input", ({ target }) => {
  if (target.id === "step") return;
  if (target.id === "text") byId("step").value = 0;
  clearTimeout(typing);
  const extra = { to_difference: rules.includes(target) };
  typing = setTimeout(show, target.matches("textarea, [type=text]") ? 120 : 0, extra);
});

function setField(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { guess, round, word } = button?.dataset ?? {};
  if (round) goTo(round, guess ? { guess } : {});
  if (word) setField(byId("word"), word);
  if (button?.id === "house-rules") {
    for (const rule of rules) setField(rule, rule.options[0].value);
    rules[0].focus();
  }
});

document.addEventListener("reconnected", () => show());
byId("rules").open = rules.some((rule) => rule.selectedIndex > 0);
show({ step: fromAddress("round") });
