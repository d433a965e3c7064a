// Keeps the view, and moves it through the recording.
import { byId } from "trace/elements.js";
import { showMatrices } from "trace/matrices.js";
import { showMemory } from "trace/memory.js";
import { cardOf, touchAt } from "trace/moments.js";
import { Scene, WARP_SIZE, warpOf } from "trace/scene.js";
import { showSource, showWarps } from "trace/threads.js";
import { showVariables } from "trace/variables.js";
import { blockText, sizeText } from "trace/words.js";

/** @type {Recording} */
const recording = JSON.parse(byId("recording").textContent ?? "");
const scenes = recording.scenes.map(
  (data) => new Scene({ ...data, steps: JSON.parse(data.steps) }),
);
const slider = /** @type {HTMLInputElement} */ (byId("time"));
const buttons = [...document.querySelectorAll("button[data-by]")].filter(
  (one) => one instanceof HTMLButtonElement,
);
/** @type {View} */
const view = { scene: 0, step: 0, thread: 0, cell: null };

/** @type {(button: HTMLButtonElement) => number | undefined} */
function targetOf({ dataset }) {
  const scene = scenes[view.scene];
  const warp = warpOf(view.thread);
  const stops = {
    instruction: scene.stepsByWarp[warp],
    line: scene.lineEnds[warp],
    barrier: scene.barriers,
  }[dataset.by ?? ""];
  // Other warps may have run since this one did, and going back over them would seem not to move.
  const now = dataset.by === "barrier" ? view.step : scene.lineSoFar(warp, view.step).last;
  return dataset.way === "back"
    ? stops?.findLast((step) => step < now)
    : stops?.find((step) => step > view.step);
}

/** @type {Go} */
function go(change) {
  Object.assign(view, change);
  const scene = scenes[view.scene];
  const { data } = scene;
  const focused = document.activeElement?.id;
  byId("launch").textContent =
    `Block ${blockText(data)} of ${data.kernel}. Launch ${data.launch} has ` +
    `${sizeText(data.gridDim, "block")} of ${sizeText(data.blockDim, "thread")}.`;
  byId("cut-before").hidden = data.skipped === 0;
  byId("cut-after").hidden = data.reachesEnd;
  slider.max = String(data.steps.length - 1);
  slider.value = String(view.step);
  byId("step").textContent = `step ${data.skipped + view.step + 1}`;
  for (const button of buttons) button.ariaDisabled = String(targetOf(button) === undefined);
  const own = recording.moments.filter((moment) => moment.scene === view.scene);
  showSource(
    scene,
    view,
    go,
    recording.sources,
    own.map(({ step }) => scene.placeOf(step)),
  );
  showWarps(scene, view, go);
  showVariables(scene, view, go);
  showMatrices(scene, view, go);
  showMemory(scene, view, go);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @type {(moment: Moment | undefined) => void} */
function open(moment) {
  if (moment) return go({ ...moment, cell: touchAt(scenes[moment.scene], moment) ?? null });
  const [warp] = scenes[0].data.steps[0];
  go({ scene: 0, step: scenes[0].lineEnds[warp][0], thread: warp * WARP_SIZE, cell: null });
}

/** @type {(button: HTMLButtonElement) => void} */
function press(button) {
  const step = targetOf(button);
  if (step !== undefined) go({ step });
}

for (const button of buttons) button.addEventListener("click", () => press(button));
byId("reopen").addEventListener("click", () => open(recording.moments[0]));
slider.addEventListener("input", () => go({ step: Number(slider.value) }));
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target === slider && event.key.startsWith("Arrow")) return;
  if (event.key === "f") return open(recording.moments[0]);
  const button = buttons.find(({ dataset }) => dataset.keys?.split(" ").includes(event.key));
  if (!button) return;
  event.preventDefault();
  press(button);
});
byId("moments").append(
  ...recording.moments.map((at) => cardOf(scenes[at.scene], at, recording.sources, () => open(at))),
);
open(recording.moments[0]);
