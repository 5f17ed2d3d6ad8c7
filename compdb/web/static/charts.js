// The overview's two pictures, as SVG.

import { number, percent, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [600, 340];
const [LEFT, RIGHT, TOP, BOTTOM] = [54, WIDTH - 14, 12, HEIGHT - 44];
export const WORTHWHILE = 0.1; // the share of accepts below which going on hardly pays

const scale = (low, high, from, to) => (value) => from + ((value - low) / (high - low || 1)) * (to - from);
const line = (points) => points.map(([x, y], at) => `${at ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

function roundTicks(low, high) {
  const rough = (high - low) / 7 || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => (first + at) * step + 0);
}

function chart(description, x, y, ...marks) {
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    y.ticks.map((tick) => [
      svg("path", { class: "grid", d: line([[LEFT, y.at(tick)], [RIGHT, y.at(tick)]]) }),
      svg("text", { x: LEFT - 8, y: y.at(tick) + 4, "text-anchor": "end" }, y.format(tick)),
    ]),
    x.ticks.map((tick) => svg("text", { x: x.at(tick), y: BOTTOM + 18, "text-anchor": "middle" }, number(tick))),
    svg("path", { class: "axis", d: line([[LEFT, BOTTOM], [RIGHT, BOTTOM]]) }),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 6, "text-anchor": "middle" }, x.title),
    svg("text", { transform: `translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)`, "text-anchor": "middle" }, y.title),
    // An inner picture clips what it holds.
    svg("svg", { x: LEFT, y: TOP - 6, width: RIGHT - LEFT + 6, height: BOTTOM - TOP + 12,
      viewBox: `${LEFT} ${TOP - 6} ${RIGHT - LEFT + 6} ${BOTTOM - TOP + 12}` }, marks));
}

export function progressChart({ curve, decisions }) {
  const x = { title: "Decisions", at: scale(0, decisions, LEFT, RIGHT), ticks: roundTicks(0, decisions) };
  const y = { title: "Accepted of the last 50", at: scale(0, 1, BOTTOM, TOP), ticks: [0, 0.25, 0.5, 0.75, 1], format: percent };
  const points = curve.map(([count, share]) => [x.at(count), y.at(share)]);
  const [cx, cy] = points.at(-1);
  const [first, last] = [curve[0], curve.at(-1)].map(([count, share]) => `${percent(share)} after ${count} decisions`);
  return chart(`The share of accepts went from ${first} to ${last}.`, x, y,
    svg("rect", { class: "low", x: LEFT, y: y.at(WORTHWHILE), width: RIGHT - LEFT, height: BOTTOM - y.at(WORTHWHILE) }),
    svg("text", { x: LEFT + 8, y: BOTTOM - 9 }, "Time to stop"),
    svg("path", { class: "area", d: line([[points[0][0], BOTTOM], ...points, [cx, BOTTOM]]) }),
    svg("path", { class: "curve", d: line(points) }),
    svg("circle", { class: "now", cx, cy, r: 4.5 }));
}

/** The points that lie `deviations` from a cluster's mean, by its own covariance. */
function ellipse({ mean_mi, sd_mi, mean_rfc, sd_rfc, correlation }, deviations) {
  return Array.from({ length: 97 }, (_, step) => {
    const [cos, sin] = [Math.cos((step * Math.PI) / 48), Math.sin((step * Math.PI) / 48)];
    const across = correlation * cos + Math.sqrt(1 - correlation ** 2) * sin;
    return [mean_mi + deviations * sd_mi * cos, mean_rfc + deviations * sd_rfc * across];
  });
}

/** RFC has a long tail, so the axis ends where the ellipses and nearly all points do. */
export function clusterChart({ clusters, points }) {
  const outlines = clusters.flatMap((cluster) => ellipse(cluster, 2));
  const mis = [...outlines.map(([mi]) => mi), ...points.map(({ mi }) => mi)];
  const rfcs = points.map(({ rfc }) => rfc).sort((a, b) => a - b);
  const [left, right] = [Math.min(...mis) - 0.5, Math.max(...mis) + 0.5];
  const highest = 1.1 * Math.max(...outlines.map(([, rfc]) => rfc), rfcs[Math.floor(rfcs.length * 0.95)] ?? 0);
  const lowest = Math.min(0, ...outlines.map(([, rfc]) => rfc));
  const x = { title: "MI: how much the words attract each other", at: scale(left, right, LEFT, RIGHT), ticks: roundTicks(left, right) };
  const y = { title: "RFC: frequency against the average", at: scale(lowest, highest, BOTTOM, TOP), ticks: roundTicks(0, highest), format: number };
  const summary = clusters.map(({ cluster, mean_mi, mean_rfc }) =>
    `The ${cluster} cluster lies around MI ${mean_mi.toFixed(1)} and RFC ${mean_rfc.toFixed(1)}.`);
  return chart(summary.join(" "), x, y,
    points.map(({ term, mi, rfc, compound }) =>
      svg("circle", { class: `point ${compound ? "compound" : "non-compound"}${rfc > highest ? " beyond" : ""}`,
        cx: x.at(mi), cy: y.at(Math.min(rfc, highest)), r: compound ? 3.2 : 2.4 },
        svg("title", {}, `${term}: MI ${mi.toFixed(1)}, RFC ${rfc.toFixed(1)}`))),
    clusters.map((cluster) => [1, 2].map((deviations) =>
      svg("path", { class: `ellipse ${cluster.cluster} sd${deviations}`,
        d: line(ellipse(cluster, deviations).map(([mi, rfc]) => [x.at(mi), y.at(rfc)])) }))));
}
