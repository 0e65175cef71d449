// Shows one picture over the page, to pan and zoom by touch, mouse or keys.
import { SINGLE } from "./address.js";
import { button, make } from "./elements.js";
import { t } from "./language.js";
import { OVERLAYS } from "./overlay.js";

/** How much a button, a key or a double tap enlarges, and how far an arrow key moves. */
const STEP = 1.6, DOUBLE_TAP = 2.5, ARROW = 80;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [ARROW, 0], ArrowRight: [-ARROW, 0], ArrowUp: [0, ARROW], ArrowDown: [0, -ARROW] };

/** @typedef {{x: number, y: number}} Point measured from the middle of the window */

/** @param {HTMLImageElement} source */
export function openZoom(source) {
  const image = make("img", { src: source.currentSrc || source.src, alt: source.alt, draggable: "false" });
  const stage = make("div", { class: "stage" }, image);
  const view = new View(image, source);
  /** @type {(label: string, sign: string, act: () => void) => HTMLElement} */
  const control = (label, sign, act) => Object.assign(button(sign, act, ""), { ariaLabel: label, title: label });
  const dialog = make("dialog", { class: "zoom", "aria-label": source.alt || t("Picture") }, stage, make("p", {},
    control(t("Zoom out"), "−", () => view.zoom(1 / STEP)),
    control(t("Zoom in"), "+", () => view.zoom(STEP)),
    Object.assign(control(t("Close"), "×", () => dialog.close()), { autofocus: true }),
  ));
  const close = () => dialog.close();
  const open = new AbortController();
  addEventListener("resize", () => view.zoom(1), open);
  followPointers(stage, view, close);
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) view.pan(...ARROWS[event.key]);
    else if ("+=-".includes(event.key)) view.zoom(event.key === "-" ? 1 / STEP : STEP);
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
    document.documentElement.classList.remove("zooming");
    OVERLAYS.closed(close);
  });
  OVERLAYS.opened(close);
  document.body.append(dialog);
  document.documentElement.classList.add("zooming");
  dialog.showModal();
  view.zoom(1);
  // The copy that the page has is shown at once. The single file holds no other.
  if (SINGLE) return;
  const whole = make("img", { src: new URL(source.dataset.zoom ?? "", source.src).href });
  whole.addEventListener("load", () => (image.src = whole.src));
}

/** A picture's size and place in the window. */
class View {
  /** 1 fits the window. */
  scale = 1;
  /** @type {Point} */
  at = { x: 0, y: 0 };

  /**
   * @param {HTMLImageElement} image
   * @param {HTMLImageElement} source on the page, whose shape it has
   */
  constructor(image, source) {
    this.image = image;
    this.shape = source.naturalWidth / source.naturalHeight || source.width / source.height || 1;
  }

  get fittedWidth() {
    return Math.min(innerWidth, innerHeight * this.shape);
  }

  /**
   * @param {number} factor
   * @param {Point} around stays where it is
   */
  zoom(factor, around = { x: 0, y: 0 }) {
    const most = Math.max(8, (2 * this.image.naturalWidth) / this.fittedWidth);
    const change = Math.min(most, Math.max(1, this.scale * factor)) / this.scale;
    this.scale *= change;
    this.pan((this.at.x - around.x) * (change - 1), (this.at.y - around.y) * (change - 1));
  }

  /**
   * No edge of the picture comes further in than the window's.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const width = this.fittedWidth * this.scale, height = width / this.shape;
    /** @type {(offset: number, spare: number) => number} */
    const within = (offset, spare) => Math.sign(offset) * Math.min(Math.abs(offset), Math.max(0, spare / 2));
    this.at = { x: within(this.at.x + right, width - innerWidth), y: within(this.at.y + down, height - innerHeight) };
    const transform = `translate(${this.at.x - width / 2}px, ${this.at.y - height / 2}px)`;
    Object.assign(this.image.style, { width: `${width}px`, height: `${height}px`, transform });
  }
}

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.clientX - innerWidth / 2, y: event.clientY - innerHeight / 2 });

/**
 * One pointer drags, two pinch, and a tap beside the picture closes it.
 * @param {HTMLElement} stage
 * @param {View} view
 * @param {() => void} close
 */
function followPointers(stage, view, close) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travelled = 0, lastTap = -Infinity, onPicture = false;
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  };
  stage.addEventListener("pointerdown", (event) => {
    [travelled, onPicture] = [pointers.size > 0 ? Infinity : 0, event.target === view.image];
    pointers.set(event.pointerId, pointOf(event));
    stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    view.zoom(after.spread / before.spread, before);
    view.pan(after.x - before.x, after.y - before.y);
  });
  const isTap = () => travelled < 8;
  stage.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  stage.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || !isTap() || !onPicture) return;
    const isDouble = event.timeStamp - lastTap < 350;
    if (isDouble) view.zoom(view.scale > 1.01 ? 0 : DOUBLE_TAP, pointOf(event));
    lastTap = isDouble ? -Infinity : event.timeStamp;
  });
  stage.addEventListener("click", () => isTap() && !onPicture && close());
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    // Firefox counts a wheel's turn in lines.
    view.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), pointOf(event));
  }, { passive: false });
}
