// The playback of a finished mock.

import { byId, report, update } from "./server.js";
import { stepper } from "./stepper.js";

async function show() {
  await update(byId("step").dataset.url, { step: byId("step").valueAsNumber }).catch(report);
  byId("step").ariaValueText = byId("moment").textContent;
  byId("story").scrollTop = byId("story").scrollHeight;
  const changed = byId("code").querySelector(".changed");
  if (changed) byId("code").scrollTop = changed.offsetTop - byId("code").clientHeight / 2;
}

stepper(show, 250);
