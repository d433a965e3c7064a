// The threads that a fault names, side by side.
import { element, link } from "trace/elements.js";
import { READ, WARP_SIZE, warpOf } from "trace/scene.js";
import { fieldsAt } from "trace/variables.js";
import { blockText, threadText, touchText, valueText } from "trace/words.js";

/** @import { Scene } from "trace/scene.js" */

const MOST_VALUES = 8;

/**
 * Of a copy, which reads too, it is the write that matters.
 * @type {(scene: Scene, at: Moment) => LaneTouch | undefined}
 */
export function touchAt(scene, at) {
  const own = scene.touches.filter(({ step, thread }) => step === at.step && thread === at.thread);
  return own.find(({ kind }) => kind !== READ) ?? own[0];
}

/** @type {(scene: Scene, at: Moment) => string} */
function latestValues(scene, at) {
  const { place } = scene.lanesAt(warpOf(at.thread), at.step)[at.thread % WARP_SIZE];
  const values = scene.callsTo(place).flatMap((call, depth) =>
    fieldsAt(scene, at, call, depth).flatMap((number) => {
      const field = scene.data.fields[number];
      const { value } = scene.variable(at.thread, depth, number, at.step);
      if (field.encoding === "pointer" || value === null) return [];
      return [`${field.name} = ${valueText(value, field, scene.data.regions)}`];
    }),
  );
  const plain = values.filter((text) => !text.includes("["));
  const shown = (plain.length > 0 ? plain : values).slice(-MOST_VALUES);
  return shown.length === 0 ? "" : `At that moment: ${shown.join(", ")}`;
}

/** @type {(scene: Scene, at: Moment, sources: Recording["sources"], open: () => void) => HTMLElement} */
export function cardOf(scene, at, sources, open) {
  const { data } = scene;
  const place = scene.placeOf(at.step);
  const touch = touchAt(scene, at);
  const who = `Thread ${threadText(data, at.thread)} of block ${blockText(data)}`;
  const code = sources[scene.fileOf(place)]?.lines[place.line]?.trim() ?? "in a library's code";
  return element(
    "section",
    { class: "moment" },
    element("h3", {}, touch ? `${who} ${touchText(data, touch)}` : who),
    element("pre", {}, element("span", { class: "faint" }, `${place.line}  `), code),
    element("p", { class: "values" }, latestValues(scene, at)),
    link(`Go to this moment, in ${data.kernel}`, open),
  );
}
