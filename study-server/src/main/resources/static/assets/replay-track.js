// A trial's samples and events as the server thinned them out, and what the map and the timeline share.
const WORDS = {
  "trial-begin": () => "Trial begins",
  "trial-end": ({ cause }) => `Trial ends: ${cause}`,
  "stage-start": ({ stage }) => `Stage ${stage} starts`,
  "stage-end": ({ stage }) => `Stage ${stage} ends`,
  coin: ({ values }) => `Took coin no. ${values.coin}`,
  teleport: ({ values }) => `Teleport, ${values.distance_m?.toFixed(1)} m`,
  "docking-done": ({ values }) => `Docked, ${(100 * values.position_error_m).toFixed(1)} cm and ${values.angle_error_deg?.toFixed(0)}° off`,
  resume: ({ values }) => `Resumed after ${values.paused_s?.toFixed(1)} s`,
  "late-frames": ({ values }) => `Late frames: ${values.count}`,
};
const COUNTED = ["coin", "respawn", "teleport", "jump", "collision", "pause", "tracking-lost", "late-frames"];

export function describe(event) {
  const name = event.type[0].toUpperCase() + event.type.slice(1).replaceAll("-", " ");
  const words = WORDS[event.type]?.(event) ?? (event.cause ? `${name}: ${event.cause}` : name);
  return event.stage === 0 && COUNTED.includes(event.type) ? `${words} (not counted)` : words;
}

export function clock(seconds, places = 1) {
  const rounded = Number(seconds.toFixed(places));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(places).padStart(places ? 3 + places : 2, "0")}`;
}

export function draw(parent, name, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
  element.textContent = text;
  return element;
}

export function cross(x, y, size) {
  return `M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;
}

/** How many of the items, which are in order, lie at or before a time. */
export function countUntil(items, time) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = items[middle].time <= time ? [middle + 1, high] : [low, middle];
  }
  return low;
}

export function readTrack(json) {
  const sent = JSON.parse(json);
  const events = sent.events
    .map(([time, type, stage, x, z, cause, values]) => ({ time, type, stage, x, z, cause, values }))
    .sort((one, other) => one.time - other.time);
  const leaps = new Set(events.filter(({ type }) => type === "teleport" || type === "respawn").map(({ time }) => time));
  const samples = sent.samples.map(([time, x, z, heading, speed, power]) => ({ time, x, z, heading, speed, power }));
  samples.forEach((now, index) => {
    const before = samples[index - 1] ?? now;
    const seconds = now.time - before.time;
    // A respawn, a teleport or a missing chunk is no travel, so nothing is drawn as if it were.
    now.unrecorded = seconds > 1.5 * sent.stepS;
    now.leapt = now.unrecorded || leaps.has(now.time) || Math.hypot(now.x - before.x, now.z - before.z) > 0.5 + seconds * (2 + 1.5 * Math.max(now.speed, before.speed));
  });
  return {
    samples,
    events,
    length: Math.max(samples.at(-1).time, events.at(-1)?.time ?? 0),
    /** Those that count: as in the tables, nothing does before the first banner. */
    ofType: (...types) => events.filter(({ type, stage }) => stage > 0 && types.includes(type)),
    at(time) {
      const index = Math.max(0, countUntil(samples, time) - 1);
      const [from, to] = [samples[index], samples[index + 1]];
      const share = !to || to.leapt ? 0 : Math.max(0, (time - from.time) / (to.time - from.time));
      const between = (key) => from[key] + (share && share * (to[key] - from[key]));
      const turn = share && share * (((to.heading - from.heading + 540) % 360) - 180);
      return { index, x: between("x"), z: between("z"), heading: from.heading + turn, speed: between("speed"), power: between("power") };
    },
  };
}
