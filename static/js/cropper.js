// Choosing a square of a picture by dragging, pinching, the wheel, a slider or the keyboard.

const KEY_STEP = 0.05; // of the square's side
const ZOOM_STEP = 1.15;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * The canvas in `box` always holds just the chosen square. Another picture takes this one's place.
 * @param {HTMLElement} box
 * @param {ImageBitmap} picture
 */
export function startCropping(box, picture) {
  const canvas = /** @type {HTMLCanvasElement} */ (box.querySelector("canvas"));
  const slider = /** @type {HTMLInputElement} */ (box.querySelector("[type=range]"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { width, height } = picture;
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  // The square's middle, in the picture's pixels. In a tall picture a face is above the middle.
  let [x, y, zoom] = [width / 2, height / 3, 1];

  /**
   * @param {number} across How far the picture moves, in sides of the square.
   * @param {number} down
   * @param {number} factor
   */
  function move(across, down, factor) {
    zoom = clamp(zoom * factor, Number(slider.min), Number(slider.max));
    const side = Math.min(width, height) / zoom;
    x = clamp(x - across * side, side / 2, width - side / 2);
    y = clamp(y - down * side, side / 2, height - side / 2);
    slider.value = String(zoom);
    const size = canvas.width;
    context.imageSmoothingQuality = "high";
    context.clearRect(0, 0, size, size);
    context.drawImage(picture, x - side / 2, y - side / 2, side, side, 0, 0, size, size);
  }

  function spread() {
    const [a, b] = pointers.values();
    return a && b ? Math.hypot(a.x - b.x, a.y - b.y) || 1 : 1;
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const [before, side] = [spread(), canvas.clientWidth * pointers.size];
    pointers.set(event.pointerId, event);
    move((event.x - last.x) / side, (event.y - last.y) / side, spread() / before);
  };
  canvas.onpointerup = (event) => void pointers.delete(event.pointerId);
  canvas.onpointercancel = canvas.onpointerup;
  canvas.onwheel = (event) => {
    event.preventDefault();
    move(0, 0, ZOOM_STEP ** (-event.deltaY / 100));
  };
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || !(event.key in ARROWS || event.key in ZOOMS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    move(across * KEY_STEP, down * KEY_STEP, ZOOMS[event.key] ?? 1);
  };
  slider.oninput = () => move(0, 0, slider.valueAsNumber / zoom);
  move(0, 0, 1);
}
