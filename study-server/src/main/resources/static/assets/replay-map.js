// Draws the participant, their route so far and their respawns into the map, and ticks off its marks.
import { countUntil, cross, draw } from "./replay-track.js";

const BLOCK = 300;
const CLOSE_UP_M = 36;

/** The whole world, and beside it a copy that stays close to the participant. */
export function maps(figure, unit, track) {
  const whole = figure.querySelector("svg");
  const close = whole.cloneNode(true);
  whole.after(close);
  close.setAttribute("aria-label", "The world around the participant");
  const side = Math.min(CLOSE_UP_M, 60 * unit);
  const scale = (1.5 * side) / (100 * unit);
  close.querySelectorAll(".mark").forEach((mark) => mark.setAttribute("transform", `${mark.getAttribute("transform") ?? ""} scale(${scale})`));
  close.querySelectorAll(".line").forEach((line) => line.setAttribute("stroke-width", line.getAttribute("stroke-width") * scale));

  const has = (type) => track.ofType(type).length > 0;
  const keys = { route: "Route", leap: track.samples.some(({ leapt }) => leapt) && "Leap", respawn: has("respawn") && "Respawn" };
  for (const [key, textContent] of Object.entries(keys).filter(([, words]) => words)) {
    figure.querySelector("figcaption").append(Object.assign(document.createElement("span"), { className: `key ${key}`, textContent }));
  }

  const both = [overlay(whole, unit, track), overlay(close, unit * scale, track)];
  return (time, now) => {
    close.setAttribute("viewBox", `${now.x - side / 2} ${now.z - side / 2} ${side} ${side}`);
    both.forEach((show) => show(time, now));
  };
}

function overlay(svg, unit, track) {
  const respawns = track.ofType("respawn");
  const marks = [...svg.querySelectorAll(".mark")];
  const ticked = [...new Set(marks.map(({ dataset }) => dataset.event).filter(Boolean))].flatMap((type) => {
    const own = marks.filter(({ dataset }) => dataset.event === type);
    return track.ofType(type).map(({ time, values }) => ({ time, mark: own[values[type] - 1] }));
  });
  // The route is cut into blocks, so that a frame of an hour's trial rewrites only a few seconds of it.
  const routes = draw(svg, "g");
  svg.insertBefore(routes, marks[0] ?? null);
  const blocks = Array.from({ length: Math.ceil(track.samples.length / BLOCK) }, () => ({
    route: draw(routes, "path", { class: "route" }),
    leap: draw(routes, "path", { class: "leap" }),
  }));
  // An event can name a place, such as the one to go to next. Those of one moment are shown together.
  const places = track.events.filter(({ values }) => "x_m" in values && "z_m" in values);
  const rings = draw(svg, "g");
  let ringed;
  const crosses = draw(svg, "path", { class: "respawns" });
  const runner = draw(svg, "path", { class: "runner", d: "M0-4.6 2.2 2.4 0 1.2-2.2 2.4z" });

  function drawRoute(now) {
    blocks.forEach((block, number) => {
      const first = number * BLOCK;
      const last = Math.max(first - 1, Math.min(first + BLOCK, now.index));
      if (block.last !== last) {
        let [route, leap] = ["", ""];
        for (let index = first; index <= last; index++) {
          const { x, z, leapt } = track.samples[index];
          route += `${index === first || leapt ? "M" : "L"}${x} ${z}`;
          leap += index > first && leapt ? `M${track.samples[index - 1].x} ${track.samples[index - 1].z}L${x} ${z}` : "";
        }
        block.route.setAttribute("d", route);
        block.leap.setAttribute("d", leap);
        block.last = last;
      }
    });
  }

  return (time, now) => {
    drawRoute(now);
    const done = new Set(ticked.filter((event) => event.time <= time).map(({ mark }) => mark));
    marks.forEach((mark) => mark.classList.toggle("done", done.has(mark)));
    const named = places[countUntil(places, time) - 1];
    const shown = named && named.since === track.events[countUntil(track.events, time) - 1].since ? named : undefined;
    if (shown !== ringed) {
      ringed = shown;
      rings.replaceChildren();
      places.filter((other) => other.time === shown?.time).forEach(({ values }) => draw(rings, "circle", { class: "place", cx: values.x_m, cy: values.z_m, r: 2 * unit }));
    }
    crosses.setAttribute("d", respawns.slice(0, countUntil(respawns, time)).map(({ x, z }) => cross(x, z, 1.3 * unit)).join(""));
    runner.setAttribute("transform", `translate(${now.x} ${now.z}) rotate(${now.heading}) scale(${0.9 * unit})`);
  };
}
