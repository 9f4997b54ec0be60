// Finds room for labels beside points. All lengths are in pixels.

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const DOT = 12;
const LINE_HEIGHT = 12;
const LETTER_WIDTH = 5.6;

function overlap(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
}

/** Each label's centre as an offset from its point, or undefined if there is no room. Earlier points choose first. */
export function placeLabels(
  points: readonly { x: number; y: number; label: string }[],
  [left, right]: readonly [number, number],
): ({ dx: number; dy: number } | undefined)[] {
  const taken: Box[] = points.map(({ x, y }) => ({ x, y, width: DOT, height: DOT }));
  return points.map(({ x, y, label }) => {
    const width = LETTER_WIDTH * label.length;
    const [across, down] = [(width + DOT) / 2 + 2, (LINE_HEIGHT + DOT) / 2 + 1];
    // Fronts mostly run across, so above and below are the likeliest to be clear of them.
    const offsets = [
      { dx: 0, dy: -down },
      { dx: 0, dy: down },
      { dx: across, dy: 0 },
      { dx: -across, dy: 0 },
    ];
    for (const { dx, dy } of offsets) {
      const box = { x: x + dx, y: y + dy, width, height: LINE_HEIGHT };
      if (box.x - width / 2 < left || box.x + width / 2 > right || taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      return { dx, dy };
    }
    return undefined;
  });
}
