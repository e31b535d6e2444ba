// Sending edits to Python without ever letting them pile up.

/** @import { Edit, Model } from "./types.js" */

// A second request hides the round trip, but once answers slow down it only waits in line.
const QUICK_MS = 60;
// A request can be lost with a dropped connection. The answer to a later one then covers it.
const ASK_AGAIN_MS = 5000;

const pageId = Math.random().toString(36).slice(2);
let lastId = 0;

export const uniqueId = () => `${pageId}-${++lastId}`;

export class Channel {
  /** @type {{id: string, edits: Edit[], sentAt: number}[]} */
  inFlight = [];
  /** @type {Edit[]} */
  queued = [];
  roundTrip = 0;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }

  /** The edits that the latest frame does not include yet, in order. */
  get pending() {
    return [...this.inFlight.flatMap((request) => request.edits), ...this.queued];
  }

  /** How long the oldest request has waited, in milliseconds. */
  get waited() {
    return this.inFlight.length ? performance.now() - this.inFlight[0].sentAt : 0;
  }

  /** @param {Edit} edit */
  send(edit) {
    // Only the latest position of a drag matters.
    if (edit.gesture && this.queued.at(-1)?.gesture === edit.gesture) this.queued.pop();
    this.queued.push(edit);
    this.pump();
  }

  /** @param {?string} id of the last request that Python has dealt with */
  acknowledge(id) {
    const answered = this.inFlight.splice(0, 1 + this.inFlight.findIndex((it) => it.id === id));
    if (answered.length) this.roundTrip = performance.now() - answered[answered.length - 1].sentAt;
    this.pump();
  }

  /** Ask for a frame, to learn when Python has caught up. */
  ping() {
    if (!this.inFlight.length) this.flush();
  }

  retry() {
    const last = this.inFlight.at(-1);
    if (last && performance.now() - last.sentAt > ASK_AGAIN_MS) this.flush();
  }

  pump() {
    const room = this.roundTrip < QUICK_MS ? 2 : 1;
    if (this.queued.length && this.inFlight.length < room) this.flush();
  }

  flush() {
    const request = { id: uniqueId(), edits: this.queued.splice(0) };
    this.inFlight.push({ ...request, sentAt: performance.now() });
    this.model.send(request);
  }
}
