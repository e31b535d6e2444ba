// Showing edits at once, before Python has answered them.

/** @import { Edit, MarksShape, Scene } from "./types.js" */

/**
 * The scene with its points and view brought up to date. The boundary is left to trail.
 * @param {Scene} scene
 * @param {Edit[]} edits
 * @returns {Scene}
 */
export function withEdits(scene, edits) {
  if (!edits.length) return scene;
  let { viewport, shapes } = scene.plane;
  const points = /** @type {MarksShape | undefined} */ (shapes.find((it) => it.role === "point"));
  const [positions, signs] = [[...(points?.positions ?? [])], [...(points?.signs ?? [])]];
  const origins = positions.map((_, i) => i);
  for (const { kind, index = 0, position = [], sign = 0, bounds } of edits) {
    if (bounds) viewport = bounds;
    else if (kind === "clear") positions.length = signs.length = origins.length = 0;
    else if (kind === "add") {
      positions.push(position);
      signs.push(sign);
    } else if (index >= positions.length) continue;
    else if (kind === "move") positions[index] = position;
    else if (kind === "flip") signs[index] *= -1;
    else if (kind === "delete")
      for (const list of [positions, signs, origins]) list.splice(index, 1);
  }
  shapes = shapes.map((shape) => {
    if (shape === points) return { ...shape, positions, signs, points: positions.map((_, i) => i) };
    if (shape.kind !== "marks" || !shape.points) return shape;
    // Rings travel with their points.
    const moved = shape.points.map((i, k) => positions[origins.indexOf(i)] ?? shape.positions[k]);
    return { ...shape, positions: moved };
  });
  return { ...scene, plane: { ...scene.plane, viewport, shapes } };
}
