type Vec3 = [number, number, number];

/** A place on the map, or on the canvas. */
type Point = [number, number];

interface Figure {
  name: string;
  kind: "player" | "npc" | "prop" | "corpse";
  position: Vec3;
  facing: Vec3;
}

/** A pose or a line that has begun. */
interface Happening {
  name: string;
  kind: "pose" | "line";
  text: string;
  seconds: number;
}

interface Scene {
  /** The navmesh, in metres. */
  floor: Path2D;
  figures: Figure[];
  /** The poses and lines that are still going on. */
  happenings: Happening[];
  /** The place on the map that is in the middle of the canvas. */
  centre: Point;
  aim: Point | null;
}
