// Steps through a run of the learner's code. The server sends every step, hidden.

import { byId } from "./server.js";
import { stepper } from "./stepper.js";

/** A run is about the code as it was, so it is put away when that changes. */
export function hideRun() {
  byId("run").hidden = true;
  byId("editor").classList.remove("stepping");
}

export function showRuns(editor) {
  const slider = byId("step");
  const steps = () => [...byId("steps").children];

  function show() {
    for (const [number, step] of steps().entries()) step.hidden = number !== slider.valueAsNumber;
    const shown = steps()[slider.valueAsNumber];
    if (byId("run").hidden) return;
    byId("editor").classList.toggle("stepping", Boolean(shown));
    if (shown) editor.markLineOf(shown);
  }

  const goTo = stepper(show, 500);

  function goToNext(isWanted) {
    const next = steps().findIndex((step, number) => number > slider.valueAsNumber && isWanted(step.dataset));
    goTo(next < 0 ? slider.max : next);
  }

  byId("over").onclick = () => {
    const now = Number(steps()[slider.valueAsNumber].dataset.depth);
    goToNext(({ depth }) => Number(depth) <= now);
  };
  byId("next-round").onclick = () => goToNext((step) => "round" in step);
  byId("run-form").addEventListener("replied", () => {
    byId("run").hidden = false;
    byId("stepping").hidden = !steps().length;
    byId("next-round").hidden = !byId("steps").querySelector("[data-round]");
    slider.max = steps().length - 1;
    goTo(byId("steps").dataset.opening ?? 0);
    byId("run").closest(".scrolls").scrollTop = 0;
    byId("run").closest(".scrolls").scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("shown", show); // A verdict has marked a line of its own.
}
