// Shows a run of the learner's code, and steps through it. The server sends every step, hidden.

import { byId } from "./server.js";
import { stepper } from "./stepper.js";

/** A run is about the code as it was, so it is put away when that is checked again. */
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

  stepper(show, 500);
  byId("over").onclick = () => {
    const depths = steps().map((step) => Number(step.dataset.depth));
    const now = slider.valueAsNumber;
    const next = depths.findIndex((depth, number) => number > now && depth <= depths[now]);
    slider.value = next < 0 ? slider.max : next;
    slider.dispatchEvent(new Event("input"));
  };
  byId("run-form").addEventListener("submit", () => {
    byId("run").hidden = false;
    show();
  });
  document.addEventListener("shown", show); // A verdict has marked a line of its own.
  new MutationObserver(() => {
    byId("stepping").hidden = !steps().length;
    Object.assign(slider, { max: steps().length - 1, value: 0 });
    show();
  }).observe(byId("steps"), { childList: true });
}
