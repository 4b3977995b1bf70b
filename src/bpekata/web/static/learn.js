// The Learn page is one form. Any change to it is posted, and the server draws that stage.

import { fieldsOf } from "./pad.js";
import { byId, clearErrors, report, update } from "./server.js";
import { stepper } from "./stepper.js";

const form = byId("controls");
let typing;

async function show(extra = {}) {
  form.dataset.view = form.elements.view.value;
  byId("stage").ariaBusy = "true";
  try {
    if (!(await update("/learn", { ...fieldsOf(form), ...extra }))) return;
    byId("step").max = byId("stage").dataset.rounds;
    clearErrors();
    form.querySelectorAll("#stage .tokens, .links").forEach(scrollToNewest);
  } catch (error) {
    report(error);
  }
  byId("stage").ariaBusy = null;
}

function scrollToNewest(box) {
  const token = box.querySelector(".newest");
  if (token) box.scrollTo(token.offsetLeft - box.clientWidth / 2, token.offsetTop - box.clientHeight / 2);
}

form.addEventListener("input", ({ target }) => {
  if (target.id === "step") return;
  if (target.id === "text") byId("step").value = 0;
  clearTimeout(typing);
  typing = setTimeout(show, target.matches("textarea, [type=text]") ? 120 : 0);
});

form.addEventListener("click", ({ target }) => {
  const { guess, word } = target.closest("button")?.dataset ?? {};
  if (guess) {
    byId("step").valueAsNumber += 1;
    show({ guess });
  } else if (word) {
    byId("word").value = word;
    byId("word").dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("reconnected", () => show());
stepper(show, 700);
show();
