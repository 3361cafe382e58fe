import { type Curve, offset, type Point, points, polygonOf, segment, stretch } from "./curves";
import { softShape } from "./soft-shape";

/** To a tenth. Written from whole numbers, which print several times as fast as fractions. */
function round(value: number): string {
  const tenths = Math.round(value * 10);
  const size = Math.abs(tenths);
  return `${tenths < 0 ? "-" : ""}${Math.floor(size / 10)}.${size % 10}`;
}

const pair = ({ x, y }: Point) => `${round(x)} ${round(y)}`;
const alpha = (opacity: number) => Math.max(0, opacity).toFixed(2);

/** Markup, in lists as deep as is convenient. */
export type Marks = string | false | Marks[];

export function join(marks: Marks): string {
  // Adding strings copies nothing, while `Array.join` would copy the whole drawing at every depth.
  return Array.isArray(marks) ? marks.reduce<string>((all, mark) => all + join(mark), "") : marks || "";
}

export const group = (attributes: string, marks: Marks) => `<g ${attributes}>${join(marks)}</g>`;

/** Draws SVG shapes. Every point first goes through `place`, which is how a flat design turns its head. */
export class Pen {
  constructor(readonly place: (point: Point) => Point = (point) => point) {}

  /** A pen whose points move before they are placed. */
  moved(move: (point: Point) => Point): Pen {
    return new Pen((point) => this.place(move(point)));
  }

  mirrored(side: number): Pen {
    return this.moved(({ x, y }) => ({ x: x * side, y }));
  }

  fill(outline: Curve, color: string, opacity = 1, blur = 0): string {
    if (blur) return softShape(polygonOf(this.#placed(outline)), color, opacity, blur);
    return `<path d="${this.#path(outline, true)}" fill="${color}" fill-opacity="${alpha(opacity)}"/>`;
  }

  /** A stroke that swells from a point and returns to one. `belly` says how far along it is widest. */
  brush(curve: Curve, width: number, color: string, opacity = 1, blur = 0, belly = 0.5): string {
    const spine = stretch(curve, 0, 1, Math.max(7, points(curve).length + 2));
    const half = (share: number) =>
      (width / 2) * Math.abs(Math.sin(Math.PI * share ** (Math.log(0.5) / Math.log(belly)))) ** 0.8;
    const edge = (side: number) =>
      offset(spine, (share) => side * half(share)).map(({ x, y }, index) => ({
        x,
        y,
        corner: index === 0 || index === spine.length - 1,
      }));
    return this.fill([...edge(1), ...edge(-1).reverse().slice(1, -1)], color, opacity, blur);
  }

  lines(curves: Curve[], width: number, color: string, opacity = 1): string {
    const path = curves.map((curve) => this.#path(curve, false)).join("");
    return `<path d="${path}" fill="none" stroke="${color}" stroke-width="${round(width)}" stroke-opacity="${alpha(opacity)}" stroke-linecap="round" stroke-linejoin="round"/>`;
  }

  dot(x: number, y: number, radius: number, color: string, opacity = 1): string {
    const centre = this.place({ x, y });
    return `<circle cx="${round(centre.x)}" cy="${round(centre.y)}" r="${round(radius)}" fill="${color}" fill-opacity="${alpha(opacity)}"/>`;
  }

  /** An oval of colour that fades to nothing at its edge. */
  glow(x: number, y: number, rx: number, ry: number, color: string, opacity: number, tilt = 0): string {
    const centre = this.place({ x, y });
    const id = `glow${color.slice(1)}`;
    const stops = [1, 0.82, 0.45, 0.13, 0].map(
      (strength, index) => `<stop offset="${index / 4}" stop-color="${color}" stop-opacity="${strength}"/>`,
    );
    return `<radialGradient id="${id}">${join(stops)}</radialGradient><ellipse rx="${round(rx)}" ry="${round(ry)}" transform="translate(${pair(centre)}) rotate(${tilt})" fill="url(#${id})" fill-opacity="${alpha(opacity)}"/>`;
  }

  inside(name: string, outline: Curve, marks: Marks): string {
    const clip = `<clipPath id="${name}"><path d="${this.#path(outline, true)}"/></clipPath>`;
    return clip + group(`clip-path="url(#${name})"`, marks);
  }

  #placed(curve: Curve): Point[] {
    return points(curve).map((point) => {
      const { x, y } = this.place(point);
      return { x, y, corner: point.corner };
    });
  }

  #path(curve: Curve, closed: boolean): string {
    const line = this.#placed(curve);
    if (line.length === 2) return `M${line.map(pair).join("L")}`;
    let path = "";
    for (let index = 0; index < line.length - (closed ? 0 : 1); index++) {
      const [start, first, second, end] = segment(line, index, closed);
      path += `${index === 0 ? `M${pair(start)}` : ""}C${pair(first)} ${pair(second)} ${pair(end)}`;
    }
    return closed ? `${path}Z` : path;
  }
}
