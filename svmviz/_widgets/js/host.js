// Living inside Jupyter: keeping its shortcuts out, and watching its kernel.

/** @import { Model } from "./types.js" */

/**
 * Unguarded, "d d" deletes the cell, Ctrl+Z undoes the notebook and right-click opens its menu.
 * @param {HTMLElement} root
 * @param {(event: KeyboardEvent) => void} onKey
 */
export function keepEventsInside(root, onKey) {
  root.addEventListener("keydown", (event) => {
    const runsCell = event.key === "Enter" && event.shiftKey;
    const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
    if (runsCell || saves) return;
    event.stopPropagation();
    onKey(event);
  });
  for (const type of ["contextmenu", "mousedown"]) {
    root.addEventListener(type, (event) => {
      const canvas = /** @type {Element} */ (event.target).closest("svg[data-panel]");
      if (!(canvas instanceof SVGElement)) return;
      event.preventDefault(); // a shift-click would select text, or cells
      event.stopPropagation();
      canvas.focus({ preventScroll: true });
    });
  }
}

/**
 * ipywidgets leaves a slider's handle unnamed, and has it speak its position instead of its value.
 * @param {HTMLElement} root
 */
export function labelSliders(root) {
  for (const slider of root.querySelectorAll(".widget-slider")) {
    const handle = slider.querySelector(".noUi-handle");
    const [label, value] = [".widget-label", ".widget-readout"].map(
      (part) => slider.querySelector(part)?.textContent ?? "",
    );
    // What is typed over a value would show, and change nothing.
    slider.querySelector("[contenteditable=true]")?.removeAttribute("contenteditable");
    if (handle && handle.ariaLabel !== label) handle.ariaLabel = label;
    if (handle && handle.ariaValueText !== value) handle.ariaValueText = value;
  }
}

export class KernelWatch {
  gone = false;

  /** @param {Model} model */
  constructor(model) {
    this.manager = model.widget_manager;
    this.kernel = this.manager?.kernel;
    this.kernel?.statusChanged?.connect(this.check, this);
  }

  /** What is wrong with the kernel, if anything is. A restarted one has forgotten this widget. */
  get trouble() {
    this.check();
    if (this.gone)
      return "Python has stopped or restarted. Run this cell again, or reload the demo.";
    return this.kernel?.connectionStatus === "connecting" ? "Reconnecting to Python…" : "";
  }

  check() {
    const stopped = ["dead", "restarting", "autorestarting"].includes(this.kernel?.status);
    const lost = this.kernel?.isDisposed || this.kernel?.connectionStatus === "disconnected";
    if (stopped || lost) this.gone = true;
  }

  close() {
    this.kernel?.statusChanged?.disconnect(this.check, this);
  }
}
