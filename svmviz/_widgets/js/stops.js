// Scenes for the C slider's stops, which Python prepares while the user is idle.

import { uniqueId } from "./channel.js";

/** @import { Frame, Model, Scene } from "./types.js" */

const QUIET_MS = 250;
// Work that takes longer than this could hold up a drag, so it waits for the pointer to leave.
const BRIEF_SECONDS = 0.05;
const TOO_SLOW_SECONDS = 0.5;
const MOST_CHARACTERS = 30e6;

export class Stops {
  /** @type {Map<number, Scene>} */
  scenes = new Map();
  /** @type {?{id: string, revision: number}} */
  request = null;
  revision = -1;
  characters = 0;
  cost = 0;
  failed = false;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }

  /**
   * Any edit drops all that was prepared.
   * @param {Frame} frame
   */
  follow({ revision, scene, stop, dragging, cost }) {
    if (revision !== this.revision) {
      this.scenes.clear();
      [this.revision, this.characters, this.request] = [revision, 0, null];
      [this.cost, this.failed] = [cost, false];
    }
    if (typeof stop === "number" && !dragging) this.scenes.set(stop, scene);
  }

  /**
   * @param {{id: string, scenes: [number, string][], cost: number}} reply which may be to another
   *   view of the widget
   */
  receive({ id, scenes, cost }) {
    if (id !== this.request?.id) return;
    for (const [stop, text] of scenes) {
      this.scenes.set(stop, JSON.parse(text));
      this.characters += text.length;
    }
    // An empty answer is out of date, or failed. Asking again before an edit would not help.
    this.failed = !scenes.length;
    this.cost = cost;
    this.request = null;
  }

  /**
   * The prepared stop nearest to the slider.
   * @param {number} here
   */
  nearest(here) {
    return [...this.scenes.keys()].sort((a, b) => Math.abs(a - here) - Math.abs(b - here))[0];
  }

  /**
   * Ask for the nearest missing stops, unless a hand might be about to use a plane.
   * @param {Frame} frame
   * @param {number} here where the slider is
   */
  prepare({ stops = 0, unfinished }, here) {
    if (this.request || this.failed || handIsNear(this.cost > BRIEF_SECONDS && !unfinished)) return;
    const ahead = this.characters < MOST_CHARACTERS && this.cost <= TOO_SLOW_SECONDS;
    const missing = [...Array(stops).keys()]
      .filter((stop) => (ahead || stop === here) && !this.scenes.has(stop))
      .sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
    if (!missing.length && !unfinished) return;
    this.request = { id: uniqueId(), revision: this.revision };
    this.model.send({ ...this.request, stops: missing.slice(0, 12) });
  }
}

/** Note a movement on a plane. Widgets share a kernel, so the note is kept where all can see it. */
export function noteActivity() {
  Object.assign(globalThis, { svmvizActiveAt: performance.now() });
}

/** @param {boolean} evenIfStill whether a pointer that only rests on a plane counts */
function handIsNear(evenIfStill) {
  const activeAt = /** @type {any} */ (globalThis).svmvizActiveAt ?? -Infinity;
  const states = evenIfStill ? ":is(:active, :hover)" : ":active";
  return (
    performance.now() - activeAt < QUIET_MS || !!document.querySelector(`.svmviz-plane${states}`)
  );
}
