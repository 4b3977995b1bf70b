// A slider with buttons to go back, forwards, and to play.

import { byId } from "./server.js";

/**
 * `show` is called for each new position of #step, and returns a promise.
 * Returns a function that goes to a position.
 */
export function stepper(show, milliseconds) {
  const slider = byId("step");
  let isPlaying = false;
  let timer;

  function setPlaying(playing) {
    clearTimeout(timer);
    isPlaying = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
  }

  function goTo(position, ...details) {
    setPlaying(false);
    slider.value = position;
    return show(...details);
  }

  async function play() {
    slider.valueAsNumber += 1;
    await show();
    if (slider.value === slider.max) setPlaying(false);
    clearTimeout(timer);
    if (isPlaying) timer = setTimeout(play, milliseconds);
  }

  slider.addEventListener("input", () => goTo(slider.value));
  byId("back").onclick = () => goTo(slider.valueAsNumber - 1);
  byId("forward").onclick = () => goTo(slider.valueAsNumber + 1);
  byId("play").onclick = () => {
    setPlaying(!isPlaying);
    if (isPlaying && slider.value === slider.max) slider.value = 0;
    if (isPlaying) play();
  };
  document.addEventListener("keydown", (event) => {
    const button = byId({ ArrowLeft: "back", ArrowRight: "forward" }[event.key]);
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    if (button?.offsetParent && isPlain && !needsArrows(event.target)) {
      event.preventDefault();
      button.click();
    }
  });
  return goTo;
}

let cameByTab = false;
document.addEventListener("pointerdown", () => (cameByTab = false));
document.addEventListener("keydown", ({ key }) => (cameByTab ||= key === "Tab"));

/** A tab, or a box that scrolls sideways, keeps ← and → only for someone who has no other way. */
function needsArrows(element) {
  if (element.matches("[type=radio]") || element.scrollWidth > element.clientWidth + 1) {
    if (cameByTab) return true;
  }
  return element.matches("input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]");
}
