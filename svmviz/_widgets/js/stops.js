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
      this.cost = cost;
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
    this.cost = scenes.length ? cost : Infinity;
    this.request = null;
  }

  /**
   * Ask for the nearest missing stops, unless a hand might be about to use a plane.
   * @param {Frame} frame
   * @param {number} here where the slider is
   */
  prepare({ stops = 0, unfinished }, here) {
    if (this.request || handIsNear(this.cost > BRIEF_SECONDS && !unfinished)) return;
    const missing = [];
    if (this.characters < MOST_CHARACTERS && this.cost <= TOO_SLOW_SECONDS) {
      for (let stop = 0; stop < stops; stop++) {
        if (!this.scenes.has(stop)) missing.push(stop);
      }
    }
    if (!missing.length && !unfinished) return;
    missing.sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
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
