// Keeps track of the keys and the pointer.

/** @type {Record<string, Point>} */
const DIRECTIONS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

export class Input {
  /** @type {Set<string>} */
  #keys = new Set();
  /**
   * Where on the canvas the pointer is, while its button is held.
   * @type {Point | null}
   */
  pointer = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", (event) => this.#keys.add(event.code));
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    addEventListener("blur", () => this.#keys.clear());
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    for (const kind of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(kind, (event) => {
        this.pointer = event.buttons ? [event.offsetX, event.offsetY] : null;
      });
    }
  }

  /** @returns {Point} */
  direction() {
    /** @type {Point[]} */
    const held = [...this.#keys].map((key) => DIRECTIONS[key] ?? [0, 0]);
    return held.reduce((sum, step) => [sum[0] + step[0], sum[1] + step[1]], [0, 0]);
  }
}
