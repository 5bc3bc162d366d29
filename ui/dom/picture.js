// Saves the canvas as a picture. It traces what the browser has laid out into plain SVG shapes and text,
// so the picture follows the screen and opens in any editor.
import { saveFile } from "./files.js";

/** Controls that mean nothing in a picture. */
const leftOut = ".icon-button, .knob, option, datalist";
const pngScale = 2;
/** Browsers refuse a larger bitmap. */
const maxPngSide = 16_000;
const maxPngPixels = 16_000_000;

/** Saves a picture whenever a button asks for one. */
export function watchExports() {
  addEventListener("click", async ({ target }) => {
    const format = target instanceof Element && target.closest("[data-export]")?.getAttribute("data-export");
    if (format) saveFile(`loaders.${format}`, format === "png" ? await rasterize(canvasSVG()) : canvasSVG());
  });
}

export function canvasSVG() {
  return new Tracing(/** @type {HTMLElement} */ (document.querySelector("#canvas .tree"))).text();
}

/** @param {string} svg */
async function rasterize(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(pngScale, maxPngSide / Math.max(width, height), Math.sqrt(maxPngPixels / width / height));
  const bitmap = new OffscreenCanvas(width * scale, height * scale);
  bitmap.getContext("2d")?.drawImage(image, 0, 0, bitmap.width, bitmap.height);
  return bitmap.convertToBlob();
}

/**
 * @param {Element | null} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(parent, name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, typeof value === "number" ? String(+value.toFixed(2)) : value);
  parent?.append(element);
  return element;
}

class Tracing {
  /** @param {HTMLElement} tree */
  constructor(tree) {
    this.tree = tree;
    this.origin = tree.getBoundingClientRect();
    this.scale = this.origin.width / tree.offsetWidth;
    this.pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
  }

  text() {
    const { offsetWidth: width, offsetHeight: height } = this.tree;
    const svg = shape(null, "svg", { width, height, viewBox: `0 0 ${width} ${height}` });
    shape(svg, "rect", { width, height, ...this.paint("fill", getComputedStyle(this.tree).getPropertyValue("--ground")) });
    for (const child of this.tree.children) this.trace(child, svg);
    return new XMLSerializer().serializeToString(svg);
  }

  /**
   * Returns the attributes for a colour, in the sRGB that every program reads.
   * @param {"fill" | "stroke"} what
   * @param {string} colour
   */
  paint(what, colour) {
    if (colour === "none") return { [what]: "none" };
    this.pen.clearRect(0, 0, 1, 1);
    this.pen.fillStyle = colour;
    this.pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha = 0] = this.pen.getImageData(0, 0, 1, 1).data;
    return alpha === 0 ? { [what]: "none" } : { [what]: `rgb(${red},${green},${blue})`, [`${what}-opacity`]: alpha / 255 };
  }

  /** @param {Element | Range} laidOut */
  box(laidOut) {
    const { x, y, width, height } = laidOut.getBoundingClientRect();
    return { x: (x - this.origin.x) / this.scale, y: (y - this.origin.y) / this.scale, width: width / this.scale, height: height / this.scale };
  }

  /**
   * @param {Element} element
   * @param {Element} into
   */
  trace(element, into) {
    if (element.matches(leftOut) || this.scrolledAway(element)) return;
    const style = getComputedStyle(element);
    const box = this.box(element);
    if (element instanceof SVGSVGElement) {
      const side = Math.min(box.width, box.height); // an icon is a square in the middle of its box
      const place = `translate(${box.x + (box.width - side) / 2} ${box.y + (box.height - side) / 2}) scale(${side / 16})`;
      if (element.matches(".icon")) into = shape(into, "g", { transform: place });
    } else if (element instanceof SVGPathElement) {
      shape(into, "path", {
        d: element.getAttribute("d") ?? "", ...this.paint("fill", style.fill), ...this.paint("stroke", style.stroke),
        "stroke-width": parseFloat(style.strokeWidth), "stroke-linecap": "round", "stroke-linejoin": "round",
      });
    } else if (element instanceof HTMLElement) {
      if (style.opacity !== "1") into = shape(into, "g", { opacity: style.opacity });
      this.background(style, box, into);
    }
    if (element instanceof HTMLSelectElement || element instanceof HTMLInputElement) this.write(element.value, element, { ...box, x: box.x + 13 }, into);
    for (const child of element.childNodes) {
      if (child instanceof Element) this.trace(child, into);
      else if (child.textContent?.trim()) {
        const range = document.createRange();
        range.selectNode(child);
        this.write(child.textContent, element, this.box(range), into);
      }
    }
  }

  /** @param {Element} element */
  scrolledAway(element) {
    if (!element.matches(".card-path > li") || !element.parentElement) return false;
    const [row, list] = [this.box(element), this.box(element.parentElement)];
    return row.y < list.y - 1 || row.y + row.height > list.y + list.height + 1;
  }

  /**
   * @param {CSSStyleDeclaration} style
   * @param {ReturnType<Tracing["box"]>} box
   * @param {Element} into
   */
  background(style, box, into) {
    const fill = this.paint("fill", style.backgroundColor);
    // The style sheet draws outlines as shadows without offset or blur.
    const [, colour = style.borderTopColor, width = style.borderTopWidth] = /^(.+?\)) 0px 0px 0px (\S+px)/.exec(style.boxShadow) ?? [];
    if (fill.fill === "none" && !parseFloat(width)) return;
    const outline = parseFloat(width) ? { ...this.paint("stroke", colour), "stroke-width": parseFloat(width) } : {};
    const [top, bottom] = [style.borderTopLeftRadius, style.borderBottomLeftRadius].map((radius) => Math.min(parseFloat(radius), box.height / 2));
    const { x, y, width: across, height: down } = box;
    const corner = (radius = 0, toX = 0, toY = 0) => `A${radius} ${radius} 0 0 1 ${toX.toFixed(1)} ${toY.toFixed(1)}`;
    const [t, b] = [top ?? 0, bottom ?? 0];
    const d = `M${x} ${y + t}${corner(t, x + t, y)}H${x + across - t}${corner(t, x + across, y + t)}V${y + down - b}` +
      `${corner(b, x + across - b, y + down)}H${x + b}${corner(b, x, y + down - b)}z`;
    shape(into, "path", { d, ...fill, ...outline });
  }

  /**
   * Writes a line of text, cut short where the page cuts it.
   * @param {string} text
   * @param {Element} element
   * @param {ReturnType<Tracing["box"]>} box
   * @param {Element} into
   */
  write(text, element, box, into) {
    const { fontFamily, fontSize, fontWeight, color, paddingRight } = getComputedStyle(element);
    if (element.scrollWidth > element.clientWidth && element.clientWidth > 0) {
      const room = this.box(element).x + element.clientWidth - parseFloat(paddingRight) - box.x;
      const letters = [...text];
      this.pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
      while (letters.length > 0 && this.pen.measureText(`${letters.join("")}…`).width > room) letters.pop();
      text = `${letters.join("")}…`;
    }
    const baseline = box.y + box.height / 2 + parseFloat(fontSize) * 0.35;
    const font = { "font-family": fontFamily, "font-size": fontSize, "font-weight": fontWeight };
    shape(into, "text", { x: box.x, y: baseline, ...font, ...this.paint("fill", color) }).textContent = text.replace(/\p{Cc}/gu, "\ufffd"); // XML forbids them
  }
}
