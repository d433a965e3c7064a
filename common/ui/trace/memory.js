// Shared memory as grids, what a thread's line does to memory, and the history of one cell.
import { byId, element, link, moveByArrows, reveal } from "trace/elements.js";
import { COPY_BEGINS, COPY_LANDS, READ, warpOf } from "trace/scene.js";
import { elementName, threadText, touchText, valueText } from "trace/words.js";

/** @import { Scene } from "trace/scene.js" */

const MOST_CELLS = 2048;
const MOST_ENTRIES = 200;
const DIGITS_IN_A_CELL = 4;

/** @type {(touch: LaneTouch, cell: NonNullable<View["cell"]>) => boolean} */
const overlaps = (touch, { region, offset, size }) =>
  touch.region === region && touch.offset < offset + size && offset < touch.offset + touch.size;

/** @type {(scene: Scene, at: Moment) => LaneTouch[]} */
export function touchesOfLine(scene, at) {
  const warp = warpOf(at.thread);
  const { first, last } = scene.lineSoFar(warp, at.step);
  return scene.touches.filter(
    ({ step, thread }) => step >= first && step <= last && warpOf(thread) === warp,
  );
}

/**
 * A structure that is too large to read in a cell is shown as words.
 * @type {(region: Region) => Region}
 */
function laidOut(region) {
  if (region.scalars.length > 0 && region.scalars.length <= 4) return region;
  const bytes = region.size % 4 === 0 ? 4 : 1;
  /** @type {Scalar} */
  const word = { path: "", offset: 0, bytes, encoding: "unsigned", pointee: 0 };
  return { ...region, extents: [], columns: 0, elementBytes: bytes, scalars: [word] };
}

/** @type {(writes: (LaneTouch | undefined)[], offset: number, bytes: number) => bigint | null} */
function bitsAt(writes, offset, bytes) {
  let bits = 0n;
  for (let at = offset + bytes - 1; at >= offset; at--) {
    const write = writes[at];
    if (write?.value === undefined || write.value === null) return null;
    bits = (bits << 8n) | BigInt.asUintN(8, write.value >> BigInt(8 * (at - write.offset)));
  }
  return bits;
}

/** @type {(scene: Scene, region: Region, writes: (LaneTouch | undefined)[], offset: number) => {text: string, state: string}} */
function contentsOf(scene, region, writes, offset) {
  const own = writes.slice(offset, offset + region.elementBytes);
  if (own.some((write) => write?.kind === COPY_BEGINS)) return { text: "…", state: "pending" };
  if (own.every((write) => !write)) return { text: "", state: "unwritten" };
  const texts = region.scalars.map((one) =>
    valueText(
      bitsAt(writes, offset + one.offset, one.bytes),
      one,
      scene.data.regions,
      DIGITS_IN_A_CELL,
    ),
  );
  return { text: texts.join(" "), state: texts.includes("?") ? "missing" : "" };
}

/** @type {(scene: Scene, view: View, go: Go, number: number, touches: LaneTouch[]) => HTMLElement} */
function gridOf(scene, view, go, number, touches) {
  const region = laidOut(scene.data.regions[number]);
  const size = region.elementBytes;
  const count = Math.floor(region.size / size);
  const columns = Math.min(
    count,
    region.columns > 0 && region.columns <= 256 ? region.columns : 32,
  );
  const hasRows = region.extents.length === 2 && columns === region.columns;
  const perPage = columns * Math.floor(MOST_CELLS / columns);
  const chosen = view.cell?.region === number ? Math.floor(view.cell.offset / size) : -1;
  const own = touches.findLast((touch) => touch.thread === view.thread);
  const centre = chosen >= 0 ? chosen : Math.floor((own?.offset ?? 0) / size);
  const begin = centre - (centre % perPage);
  const end = Math.min(begin + perPage, count);
  const choose = (/** @type {number} */ index) => {
    if (index >= 0 && index < count) go({ cell: { region: number, offset: index * size, size } });
  };

  const writes = scene.lastWrites(number, view.step);
  /** @type {Map<number, string>} */
  const marks = new Map();
  for (const { offset, kind } of touches)
    marks.set(Math.floor(offset / size), kind === READ ? "read" : "written");
  const heads = Array.from({ length: columns }, (_, column) => element("th", {}, String(column)));
  const rows = [element("tr", {}, element("th"), ...heads)];
  for (let index = begin; index < end; index++) {
    if (index % columns === 0) {
      const label = hasRows ? `[${index / columns}]` : `${index} +`;
      rows.push(element("tr", {}, element("th", {}, label)));
    }
    const { text, state } = contentsOf(scene, region, writes, index * size);
    const name = elementName(scene.data.regions[number], index * size, size);
    const classes = [state, marks.get(index), index === chosen && "chosen"].filter(Boolean);
    const cell = element("td", { class: classes.join(" "), title: name }, text);
    cell.addEventListener("click", () => {
      choose(index);
      byId("history").scrollIntoView({ block: "nearest" });
    });
    rows[rows.length - 1].append(cell);
  }
  const grid = element(
    "div",
    {
      class: "grid",
      id: `grid${number}`,
      tabindex: 0,
      role: "group",
      "aria-label": region.description,
    },
    element("table", {}, ...rows),
  );
  moveByArrows(grid, columns, (by) => choose(chosen < 0 ? begin : chosen + by));
  const heading = element("h3", {}, `${region.name || region.description} `);
  if (count > perPage)
    heading.append(
      element("span", { class: "faint" }, `cells ${begin} to ${end - 1} of ${count} `),
    );
  if (begin > 0)
    heading.append(
      link("earlier cells", () => choose(begin - perPage)),
      " ",
    );
  if (end < count) heading.append(link("later cells", () => choose(end)));
  return element("div", {}, heading, grid);
}

/** @type {(scene: Scene, view: View, go: Go) => void} */
function showHistory(scene, view, go) {
  const { cell } = view;
  byId("history").hidden = cell === null;
  if (cell === null) return;
  const region = scene.data.regions[cell.region];
  byId("cell").textContent = elementName(region, cell.offset, cell.size);
  const all = scene.touches.filter((touch) => overlaps(touch, cell));
  const now = all.findLastIndex((touch) => touch.step <= view.step);
  const start = Math.max(0, now - MOST_ENTRIES / 2);
  const shown = all.slice(start, start + MOST_ENTRIES);
  const entries = shown.flatMap((touch, i) => {
    const { step, thread } = touch;
    const who = `Line ${scene.data.places[touch.place].line}: thread ${threadText(scene.data, thread)}`;
    const text = `${who} ${touchText(scene.data, touch)}`;
    const entry =
      step < 0 ? `${text} (before the recorded steps)` : link(text, () => go({ step, thread }));
    const item = element(
      "li",
      { class: step > view.step ? "later" : start + i === now ? "latest" : "" },
      entry,
    );
    const parted = i > 0 && scene.barriers.some((at) => at >= shown[i - 1].step && at < step);
    return parted ? [element("li", { class: "barrier" }, "a barrier"), item] : [item];
  });
  const notes = [
    all.length === 0 && "No recorded step touches it.",
    all.length > shown.length && `These are ${shown.length} of ${all.length} accesses.`,
    region.isShared &&
      !all.some(({ step, kind }) => kind !== READ && step <= view.step) &&
      "Nothing has written it so far.",
    !region.isShared && "Only this block's accesses are listed.",
  ];
  byId("history-note").textContent = notes.filter(Boolean).join(" ");
  byId("entries").replaceChildren(...entries);
  reveal(byId("entries"), byId("entries").querySelector(".latest"));
}

/** @type {(touch: LaneTouch, previous: LaneTouch | undefined) => boolean} */
function continuesCopy({ kind, step }, previous) {
  const isCopy = kind === COPY_BEGINS || kind === COPY_LANDS;
  return isCopy && previous?.kind === kind && previous.step === step;
}

/** @type {(scene: Scene, view: View, go: Go) => void} */
export function showMemory(scene, view, go) {
  const touches = touchesOfLine(scene, view);
  // A copy is recorded in many small pieces, of which the first says enough.
  const own = touches
    .filter((touch) => touch.thread === view.thread)
    .filter((touch, i, all) => !continuesCopy(touch, all[i - 1]))
    .slice(-MOST_ENTRIES);
  byId("accesses").replaceChildren(
    ...own.map((touch) =>
      element(
        "li",
        {},
        link(`It ${touchText(scene.data, touch)}`, () => go({ cell: touch })),
      ),
    ),
  );

  const box = byId("grids");
  const scrolls = [...box.querySelectorAll(".grid")].map((grid) => [
    grid.scrollLeft,
    grid.scrollTop,
  ]);
  const grids = scene.data.regions.flatMap((region, number) => {
    if (!region.isShared || region.size < laidOut(region).elementBytes) return [];
    return [
      gridOf(
        scene,
        view,
        go,
        number,
        touches.filter((touch) => touch.region === number),
      ),
    ];
  });
  byId("pending-legend").hidden = !scene.touches.some(({ kind }) => kind === COPY_BEGINS);
  byId("shared").hidden = grids.length === 0;
  box.replaceChildren(...grids);
  box.querySelectorAll(".grid").forEach((grid, i) => {
    [grid.scrollLeft, grid.scrollTop] = scrolls[i] ?? [0, 0];
    reveal(grid, grid.querySelector(".chosen"));
  });
  showHistory(scene, view, go);
}
