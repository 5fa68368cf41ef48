// What the viewer has had in sight, read from the events.

/** The index of the event that dealt a rack its present tiles. @param {Code777Scene} scene @param {number | null} index */
export const dealtAt = (scene, index) =>
  scene.events.findLastIndex((event) => event.kind === "gets" && event.rack === index);

/** Whether a rack has been replaced since an event. @param {Code777Scene} scene @param {Code777Event} event @param {number} rack */
export const isReplacedSince = (scene, event, rack) => dealtAt(scene, rack) > scene.events.indexOf(event);

/**
 * For each kind of tile, the most copies that the viewer has seen at once since their rack was dealt. Those cannot be
 * on it, even after a shuffle has put them out of sight again.
 * @param {Code777Scene} scene
 */
export function mostSeen(scene) {
  const ownDeal = dealtAt(scene, scene.you);
  const most = new Map(scene.position.set.map(({ tile, count, unseen }) => [tile, count - unseen]));
  /** @type {Rack[]} */
  const racks = [];
  /** @type {Rack[]} */
  let out = [];
  scene.events.forEach((event, index) => {
    if (event.kind === "calls" && event.tiles) racks[event.seat] = event.tiles;
    if (event.kind === "gets") {
      out.push(racks[event.rack]);
      racks[event.rack] = event.tiles;
    }
    if (event.kind !== "shuffle") return;
    // More and more comes into sight between shuffles, so the moment before each has the most.
    const others = racks.filter((_, rack) => rack !== scene.you);
    const seen = index > ownDeal ? [...others, ...out].flat() : [];
    for (const [tile, count] of most)
      most.set(tile, Math.max(count, seen.filter((other) => other === tile).length));
    out = [];
  });
  return most;
}
