// Runs in the page. At each painted frame that shows a new picture, it records how long ago the
// pointer move that this picture answers was made.
(kind) => {
  const find = (selector) => document.querySelector(selector);
  const handleStop = () => {
    const handle = find(".noUi-handle");
    const [now, min] = ["now", "min"].map((it) => Number(handle.getAttribute(`aria-value${it}`)));
    return min < 0 ? Math.round(20 * (Math.log10(Number(find(".widget-readout").textContent)) + 3)) : now;
  };
  const moves = []; // what each move asked for, and when
  let answers = () => moves.at(-1);
  // Three free support vectors pin a line, so a new solution need not move the boundary.
  let picture = () => find(".svmviz-readouts").textContent;
  let asked = () => null;

  if (kind === "turn") picture = () => find("[data-role=surface]").getAttribute("d");
  if (kind === "recipe" || kind === "slider") {
    asked = handleStop;
    const stop =
      kind === "recipe"
        ? () => Number(find(".jp-RenderedImage img")?.getAttribute("width") ?? NaN) - 400
        : () => Number(find(".svmviz-board").dataset.stop);
    // Every new picture counts, for both, even where two stops have the same boundary.
    picture = () => (Number.isNaN(stop()) ? null : String(stop()));
    answers = () => moves.findLast((move) => move.value === stop());
  }
  if (kind === "drag") {
    // A slack segment starts where Python last knew the point to be.
    const plane = find(".svmviz-plane");
    asked = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(plane.getScreenCTM().inverse());
    answers = () => {
      const d = [...plane.querySelectorAll("[data-role=slack]")].map((it) => it.getAttribute("d")).join("");
      const starts = [...d.matchAll(/M(\S+) ([^L]+)/g)].map(([, x, y]) => ({ x, y }));
      const near = (a) => starts.some((b) => Math.hypot(a.x - b.x, a.y - b.y) < 0.05);
      return starts.length ? moves.findLast((move) => near(move.value)) : { time: NaN };
    };
  }

  const onMove = (event) => {
    const value = asked(event);
    if (value === null || value !== moves.at(-1)?.value) moves.push({ value, time: event.timeStamp });
  };
  const type = kind === "drag" ? "pointerrawupdate" : "mousemove"; // whichever the widget listens to
  window.addEventListener(type, onMove);

  const delays = [];
  let [last, recording] = [picture(), true];
  const onFrame = () => {
    const now = picture();
    const move = now && now !== last && answers();
    // A task queued in an animation frame runs once that frame is painted.
    if (move) setTimeout(() => delays.push(performance.now() - move.time));
    last = now ?? last;
    if (recording) requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
  window.stopRecording = () => {
    recording = false;
    window.removeEventListener(type, onMove);
    return [(performance.now() - moves[0].time) / 1000, delays];
  };
};
