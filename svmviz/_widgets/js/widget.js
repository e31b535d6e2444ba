// The live widget: frames from Python, with pending edits and prepared scenes, shown on a board.

import { Board } from "./board.js";
import { Channel } from "./channel.js";
import { html, setAttributes, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { KernelWatch, keepEventsInside, labelSliders } from "./host.js";
import { listenToKeys, onUndoKey } from "./keyboard.js";
import { withEdits } from "./pending.js";
import { listenToPointer } from "./pointer.js";
import { SpaceFigure } from "./space.js";
import { Stops } from "./stops.js";
import { Toolbar } from "./toolbar.js";

/** @import { Edit, Frame, Model } from "./types.js" */

const PATIENCE_MS = 700;
const TICK_MS = 100;

class LiveBoard {
  /** The box that also holds the ipywidgets controls. @type {?HTMLElement} */
  root = null;
  /** The C slider's handle. @type {?Element} */
  handle = null;
  slides = new MutationObserver(() => {
    this.draw();
    this.prepare();
  });
  /** When the slider last showed a C that the plane does not. */
  behindSince = Infinity;
  nextDraw = 0;
  /** @type {number | undefined} */
  shownStop;

  /**
   * @param {Model} model
   * @param {HTMLElement} element
   */
  constructor(model, element) {
    this.model = model;
    this.element = element;
    this.channel = new Channel(model);
    this.stops = new Stops(model);
    this.kernel = new KernelWatch(model);
    /** @type {Editor} */
    this.editor = new Editor(
      () => this.board,
      (edit) => this.send(edit),
      model.get("editable"),
    );
    /** @type {Board} */
    this.board = new Board(model.get("theme"), (figure) => {
      listenToPointer(figure, this.editor);
      listenToKeys(figure, this.editor);
    });
    this.toolbar = new Toolbar(this.editor, () => {
      model.set("large_type", !model.get("large_type"));
      model.save_changes();
    });
    this.board.overlay.append(this.toolbar.help);
    element.append(
      html("div", "hint", model.get("hint")),
      this.toolbar.element,
      this.board.element,
    );

    /** @type {Frame} */
    this.frame = JSON.parse(model.get("frame"));
    this.onFrame();
    this.onRise();
    // The page was reloaded in the middle of a drag, so nothing else will end it.
    if (this.frame.dragging) this.send({ kind: "rest" });
    model.on("change:frame", () => this.onFrame());
    model.on("change:rise", () => this.onRise());
    model.on("change:large_type", () => this.draw());
    model.on("msg:custom", (reply) => {
      this.stops.receive(reply);
      this.behindSince = Infinity;
      this.draw();
      this.prepare();
    });
    this.timer = setInterval(() => this.tick(), TICK_MS);
  }

  close() {
    clearInterval(this.timer);
    this.kernel.close();
    this.slides.disconnect();
    this.board.resizes.disconnect();
  }

  /** @param {Edit} edit */
  send(edit) {
    // Until an undo is answered, the page cannot know which point has which number.
    const renumbering = this.channel.pending.some(({ kind }) => kind === "undo" || kind === "redo");
    if (this.kernel.gone || (renumbering && edit.index !== undefined)) return;
    this.channel.send(edit);
    // A drag can move many times a frame. Any other edit is drawn now, for the next to build on.
    cancelAnimationFrame(this.nextDraw);
    if (edit.dragging) this.nextDraw = requestAnimationFrame(() => this.draw());
    else this.draw();
  }

  onFrame() {
    this.frame = JSON.parse(this.model.get("frame"));
    this.channel.acknowledge(this.frame);
    this.stops.follow(this.frame);
    this.draw();
  }

  onRise() {
    for (const figure of this.board.figures.values()) {
      if (!(figure instanceof SpaceFigure)) continue;
      figure.rise = this.model.get("rise");
      figure.redraw();
    }
    this.board.highlight();
  }

  /** Where the C slider's handle is, which during a slide is ahead of what Python has heard. */
  get stop() {
    return Number(this.handle?.ariaValueNow ?? this.frame.stop);
  }

  draw() {
    const { frame, board } = this;
    const stop = typeof frame.stop === "number" ? this.stops.nearest(this.stop) : undefined;
    const behind = stop !== undefined && stop !== this.stop;
    this.behindSince = behind ? Math.min(this.behindSince, performance.now()) : Infinity;
    const edited = withEdits(
      this.stops.scenes.get(stop ?? -1) ?? frame.scene,
      this.channel.pending,
    );
    if (edited !== board.scene) board.show(edited);
    this.shownStop = stop;
    setText(board.notice, frame.notice);
    this.toolbar.show(frame, this.model.get("large_type"));
    this.root?.classList.toggle("svmviz-large", this.model.get("large_type"));
    this.showStatus();
  }

  showStatus() {
    const waited = Math.max(this.channel.waited, performance.now() - this.behindSince);
    const status =
      this.kernel.trouble ||
      (waited > PATIENCE_MS ? "Python is busy. The boundary will follow…" : "");
    setText(this.board.status, status);
    this.board.element.classList.toggle("svmviz-stale", status !== "");
    setAttributes(this.board.element, {
      "aria-busy": String(this.channel.inFlight.length > 0 || waited > 0 || this.frame.dragging),
      "data-prepared": this.stops.scenes.size,
      "data-stop": this.shownStop ?? "",
    });
  }

  prepare() {
    const busy = this.channel.inFlight.length || this.frame.dragging || this.kernel.trouble;
    if (busy || !this.inSight()) return;
    this.stops.prepare(this.frame, this.stop);
  }

  inSight() {
    const { top, bottom, width } = this.element.getBoundingClientRect();
    return width > 0 && bottom > 0 && top < innerHeight && !document.hidden;
  }

  tick() {
    if (!this.root) this.attach();
    if (this.root) labelSliders(this.root);
    this.watchSlider();
    if (!this.kernel.trouble) this.channel.retry();
    this.showStatus();
    this.prepare();
  }

  /** ipywidgets may draw the slider after the board, and may draw it again. */
  watchSlider() {
    const handle = this.root?.querySelector(".svmviz-c-slider .noUi-handle") ?? null;
    if (handle === this.handle) return;
    this.handle = handle;
    if (handle) this.slides.observe(handle, { attributeFilter: ["aria-valuenow"] });
    this.draw();
  }

  /** The surrounding box exists only once Jupyter has put the board on the page. */
  attach() {
    this.root = this.element.closest(".svmviz");
    if (!this.root) return;
    keepEventsInside(this.root, (event) => onUndoKey(this.editor, event));
    // The other controls talk to Python themselves. A ping behind theirs shows if it is slow.
    /** @param {Event} event */
    const onControl = ({ target }) => {
      const control = /** @type {Element} */ (target).closest(
        ".svmviz-row > :not(.svmviz-c-slider)",
      );
      if (control && !this.kernel.gone) setTimeout(() => this.channel.ping(), 50);
    };
    for (const type of ["change", "click", "keyup"]) this.root.addEventListener(type, onControl);
    this.draw();
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const live = new LiveBoard(model, el);
    requestAnimationFrame(() => live.tick());
    return () => live.close();
  },
};
