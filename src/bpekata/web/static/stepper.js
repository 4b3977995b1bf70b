// A slider with buttons to go back, forwards, and to play.

import { byId } from "./server.js";

/** `show` is called for each new position of #step, and returns a promise. */
export function stepper(show, milliseconds) {
  const slider = byId("step");
  let isPlaying = false;
  let timer;

  function setPlaying(playing) {
    clearTimeout(timer);
    isPlaying = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
  }

  function move(by) {
    slider.valueAsNumber += by;
    return show();
  }

  async function play() {
    await move(1);
    if (slider.value === slider.max) setPlaying(false);
    clearTimeout(timer);
    if (isPlaying) timer = setTimeout(play, milliseconds);
  }

  slider.addEventListener("input", () => (setPlaying(false), show()));
  byId("back").onclick = () => (setPlaying(false), move(-1));
  byId("forward").onclick = () => (setPlaying(false), move(1));
  byId("play").onclick = () => {
    setPlaying(!isPlaying);
    if (isPlaying && slider.value === slider.max) slider.value = 0;
    if (isPlaying) play();
  };
  document.addEventListener("keydown", (event) => {
    const button = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    const takesArrows = event.target.matches("input, textarea, select, [contenteditable], [tabindex='0']");
    if (button && isPlain && !takesArrows) byId(button).click();
  });
}
