// The matrices of the warp's latest matrix instruction, and the lane that holds each element.
import { byId, element } from "trace/elements.js";
import { WARP_SIZE, warpOf } from "trace/scene.js";

/** @import { Scene } from "trace/scene.js" */

/** @type {(matrix: Matrix, view: View, go: Go) => HTMLElement} */
function tableOf({ columns, values, holders }, view, go) {
  const cells = values.map((text, place) => {
    const lane = holders[place] % WARP_SIZE;
    const marks = [text === "?" ? "missing" : "", lane === view.thread % WARP_SIZE ? "read" : ""];
    const title = `element ${Math.floor(holders[place] / WARP_SIZE)} of lane ${lane}`;
    const cell = element("td", { class: marks.join(" ").trim(), title }, text);
    cell.addEventListener("click", () => go({ thread: warpOf(view.thread) * WARP_SIZE + lane }));
    return cell;
  });
  const heads = cells.slice(0, columns).map((_, column) => element("th", {}, String(column)));
  const rows = Array.from({ length: cells.length / columns }, (_, row) =>
    element(
      "tr",
      {},
      element("th", {}, String(row)),
      ...cells.slice(row * columns, (row + 1) * columns),
    ),
  );
  return element("table", {}, element("tr", {}, element("th"), ...heads), ...rows);
}

/** @type {(scene: Scene, view: View, go: Go) => void} */
export function showMatrices(scene, view, go) {
  const { steps } = scene.data;
  const latest = scene.stepsByWarp[warpOf(view.thread)].findLast(
    (step) => step <= view.step && steps[step][3]?.matrices,
  );
  byId("matrices").hidden = latest === undefined;
  if (latest === undefined) return;
  const place = scene.placeOf(latest);
  byId("matrix-instruction").textContent = place.ptx.split(/\s/)[0];
  byId("fragments").replaceChildren(
    ...(steps[latest][3]?.matrices ?? []).map((matrix) =>
      element(
        "div",
        {},
        element("h3", {}, matrix.name),
        element("div", { class: "grid" }, tableOf(matrix, view, go)),
      ),
    ),
  );
}
