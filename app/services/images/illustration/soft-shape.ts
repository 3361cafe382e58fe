import { between, type Point } from "./curves";
import { tintedPng } from "./png";

/** A blur has no fine detail, so it is worked out on a coarse grid, and stretched smoothly when it is drawn. */
const CELLS_PER_BLUR = 1.5;
const REACH = 4;
const SCANS_PER_ROW = 4;

// The grid and the stretching soften a shape a little too, so the bell is that much narrower.
const VARIANCE = CELLS_PER_BLUR ** 2 - 1 / 4;
const BELL = Array.from({ length: 2 * REACH + 1 }, (_, at) =>
  Math.exp(-((at - REACH) ** 2) / (2 * VARIANCE)),
);
const WEIGHTS = Float32Array.from(BELL, (height) => height / BELL.reduce((sum, other) => sum + other));

/** Where a level line crosses the polygon's edges, from left to right. */
function crossingsAt(polygon: Point[], y: number) {
  const crossings: { x: number; winding: number }[] = [];
  let a = polygon.at(-1) as Point;
  for (const b of polygon) {
    if (a.y > y !== b.y > y) {
      crossings.push({ x: between(a.x, b.x, (y - a.y) / (b.y - a.y)), winding: Math.sign(b.y - a.y) });
    }
    a = b;
  }
  return crossings.sort((left, right) => left.x - right.x);
}

/** How much of each cell the polygon covers. */
function coverage(polygon: Point[], columns: number, rows: number): Float32Array {
  const cells = new Float32Array(columns * rows);
  for (let scan = 0; scan < rows * SCANS_PER_ROW; scan++) {
    const rowStart = Math.floor(scan / SCANS_PER_ROW) * columns;
    let from = 0;
    let depth = 0;
    for (const { x: to, winding } of crossingsAt(polygon, (scan + 0.5) / SCANS_PER_ROW)) {
      for (let column = Math.floor(from); depth !== 0 && column < to; column++) {
        const covered = Math.min(to, column + 1) - Math.max(from, column);
        cells[rowStart + column] = (cells[rowStart + column] as number) + covered / SCANS_PER_ROW;
      }
      from = to;
      depth += winding;
    }
  }
  return cells;
}

/** Blurs along one axis, on which neighbours are `step` apart. The margin keeps it inside the grid. */
function spread(cells: Float32Array, step: number): Float32Array {
  const blurred = new Float32Array(cells.length);
  for (let at = 0; at < cells.length; at++) {
    const value = cells[at] as number;
    for (let tap = 0; value !== 0 && tap < WEIGHTS.length; tap++) {
      const to = at + (tap - REACH) * step;
      blurred[to] = (blurred[to] as number) + value * (WEIGHTS[tap] as number);
    }
  }
  return blurred;
}

/**
 * A polygon under a Gaussian blur, as a small image. An SVG filter would look the same, but librsvg gives
 * each one buffers the size of the whole picture, and a face's 80 blurs then take seconds.
 */
export function softShape(polygon: Point[], color: string, opacity: number, blur: number): string {
  if (opacity <= 0) return "";
  const cell = blur / CELLS_PER_BLUR;
  const span = (axis: "x" | "y") => {
    const values = polygon.map((point) => point[axis] / cell);
    const first = Math.floor(Math.min(...values)) - REACH - 1;
    return { first, count: Math.ceil(Math.max(...values)) + REACH + 1 - first };
  };
  const [across, down] = [span("x"), span("y")];
  const onGrid = polygon.map(({ x, y }) => ({ x: x / cell - across.first, y: y / cell - down.first }));
  const cells = spread(spread(coverage(onGrid, across.count, down.count), 1), across.count);
  const png = tintedPng(color, opacity, cells, across.count).toString("base64");
  const size = (count: number) => (count * cell).toFixed(2);
  return `<image x="${size(across.first)}" y="${size(down.first)}" width="${size(across.count)}" height="${size(down.count)}" preserveAspectRatio="none" href="data:image/png;base64,${png}"/>`;
}
