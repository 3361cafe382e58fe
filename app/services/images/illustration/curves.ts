export interface Point {
  x: number;
  y: number;
  corner?: boolean;
}

/** Points that a smooth line passes through. As text: "0,0 10,5! 20,0", where "!" marks a corner. */
export type Curve = string | Point[];

export function points(curve: Curve): Point[] {
  if (typeof curve !== "string") return curve;
  return curve
    .trim()
    .split(/\s+/)
    .map((pair) => {
      const [x = 0, y = 0] = pair.split(",").map(Number.parseFloat);
      return { x, y, corner: pair.endsWith("!") };
    });
}

export const between = (from: number, to: number, share: number) => from + (to - from) * share;
export const clamp = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));

export function times<Item>(count: number, make: (share: number) => Item): Item[] {
  const items: Item[] = [];
  while (items.length < Math.floor(count)) items.push(make(count > 1 ? items.length / (count - 1) : 0));
  return items;
}

export const flip = (curve: Curve, side = -1) =>
  points(curve).map((point) => ({ ...point, x: point.x * side }));
export const shift = (curve: Curve, dx: number, dy: number) =>
  points(curve).map((point) => ({ ...point, x: point.x + dx, y: point.y + dy }));

/** A whole outline from its right half. */
export function symmetric(half: Curve): Point[] {
  const right = points(half);
  return [...right, ...flip(right.filter(({ x }) => x !== 0)).reverse()];
}

function pointAt(line: Point[], index: number, closed: boolean): Point {
  const at = closed ? (index + line.length) % line.length : clamp(index, 0, line.length - 1);
  return line[at] ?? { x: 0, y: 0 };
}

const distanceOf = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

function handle(behind: Point, point: Point, ahead: Point): Point {
  const span = distanceOf(point, ahead);
  const reach = point.corner ? 0 : span / (3 * (distanceOf(behind, point) + span) || 1);
  return { x: point.x + (ahead.x - behind.x) * reach, y: point.y + (ahead.y - behind.y) * reach };
}

type Segment = [Point, Point, Point, Point];

/** The Bézier segment from one point to the next, on a Catmull-Rom spline that never overshoots a short span. */
export function segment(line: Point[], index: number, closed: boolean): Segment {
  const start = pointAt(line, index, closed);
  const end = pointAt(line, index + 1, closed);
  const first = handle(pointAt(line, index - 1, closed), start, end);
  return [start, first, handle(pointAt(line, index + 2, closed), end, start), end];
}

const bezier = (a: number, b: number, c: number, d: number, t: number, rest = 1 - t) =>
  rest * rest * (rest * a + 3 * t * b) + t * t * (3 * rest * c + t * d);

function onSegment([a, b, c, d]: Segment, t: number): Point {
  return { x: bezier(a.x, b.x, c.x, d.x, t), y: bezier(a.y, b.y, c.y, d.y, t) };
}

/** The place that lies a share of the way along an open curve. */
export function along(curve: Curve, share: number): Point {
  const line = points(curve);
  const position = clamp(share) * (line.length - 1);
  return onSegment(segment(line, Math.floor(position), false), position % 1);
}

/** A closed curve as short straight edges. */
export function polygonOf(outline: Point[]): Point[] {
  return outline.flatMap((_, index) => {
    const part = segment(outline, index, true);
    return times(17, (share) => onSegment(part, share)).slice(1);
  });
}

export function stretch(curve: Curve, from: number, to: number, count = 8): Point[] {
  const line = points(curve);
  return times(count, (share) => along(line, between(from, to, share)));
}

export function lengthOf(line: Point[]): number {
  return line.reduce((sum, { x, y }, index) => {
    const before = pointAt(line, index - 1, false);
    return sum + Math.hypot(x - before.x, y - before.y);
  }, 0);
}

/** The curve that lies a share of the way across a fan of guides, which have equally many points. */
export function across(guides: Curve[], share: number): Point[] {
  const lines = guides.map(points);
  return (lines[0] ?? []).map((_, index) =>
    along(
      lines.map((line) => pointAt(line, index, false)),
      share,
    ),
  );
}

/** Moves each point sideways, by a distance that depends on how far along it lies. */
export function offset(line: Point[], distance: (share: number) => number): Point[] {
  return line.map((point, index) => {
    const [before, after] = [pointAt(line, index - 1, false), pointAt(line, index + 1, false)];
    const scale = distance(index / (line.length - 1)) / (distanceOf(after, before) || 1);
    return { x: point.x - (after.y - before.y) * scale, y: point.y + (after.x - before.x) * scale };
  });
}

export function contains(outline: Point[], { x, y }: Point): boolean {
  let inside = false;
  let a = outline.at(-1) as Point;
  for (const b of outline) {
    if (a.y > y !== b.y > y && x < between(a.x, b.x, (y - a.y) / (b.y - a.y))) inside = !inside;
    a = b;
  }
  return inside;
}
