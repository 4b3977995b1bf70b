// The playback of a finished mock.

import { fromAddress, keepInAddress } from "./drafts.js";
import "./pad.js";
import { byId, report, update } from "./server.js";
import { stepper } from "./stepper.js";

async function show() {
  const step = byId("step").valueAsNumber;
  await update(byId("step").dataset.url, { step }).catch(report);
  keepInAddress("moment", byId("step").value);
  byId("step").ariaValueText = byId("moment").textContent;
  byId("story").scrollTop = step && byId("story").scrollHeight;
  const changed = byId("code").querySelector(".changed");
  if (changed) byId("code").scrollTop = changed.offsetTop - byId("code").clientHeight / 2;
}

stepper(show, 250)(fromAddress("moment"));
