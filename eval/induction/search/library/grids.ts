/** Rows of colours. 0 is blank, and so is everything outside. */
export type Grid = number[][];
/** Rows down and columns to the right. */
export type Step = [number, number];

export function colourAt(grid: Grid, row: number, column: number): number {
  return isInside(grid, row, column) ? grid[row]![column]! : 0;
}

export function isInside(grid: Grid, row: number, column: number): boolean {
  return row >= 0 && row < grid.length && column >= 0 && column < grid[row]!.length;
}

export function mapCells(grid: Grid, paint: (colour: number, row: number, column: number) => number): Grid {
  return grid.map((cells, row) => cells.map((colour, column) => paint(colour, row, column)));
}

/** The top, left, bottom and right of the coloured cells; of the whole grid if there are none. */
export function bounds(grid: Grid): [number, number, number, number] {
  let [top, left, bottom, right] = [Infinity, Infinity, -1, -1];
  grid.forEach((cells, row) =>
    cells.forEach((colour, column) => {
      if (!colour) return;
      top = Math.min(top, row);
      left = Math.min(left, column);
      bottom = row;
      right = Math.max(right, column);
    }),
  );
  return bottom < 0 ? [0, 0, grid.length - 1, grid[0]!.length - 1] : [top, left, bottom, right];
}

/** The first colour met on the way out from a cell. */
export function colourSeen(grid: Grid, row: number, column: number, down: number, right: number): number {
  for (let r = row + down, c = column + right; isInside(grid, r, c); r += down, c += right)
    if (grid[r]![c]) return grid[r]![c]!;
  return 0;
}

/** For each cell, the size of the area of one colour that it lies in, negated for blank areas that reach the edge. */
export function areaSizes(grid: Grid): Grid {
  const sizes = mapCells(grid, () => 0);
  mapCells(grid, (colour, row, column) => {
    if (sizes[row]![column]) return 0;
    const area: Step[] = [[row, column]];
    let sign = (sizes[row]![column] = 1);
    for (const [r, c] of area) {
      for (let side = 0; side < 4; side++) {
        const nextRow = r + (side === 0 ? -1 : side === 1 ? 1 : 0);
        const nextColumn = c + (side === 2 ? -1 : side === 3 ? 1 : 0);
        if (!isInside(grid, nextRow, nextColumn)) sign = colour ? 1 : -1;
        else if (grid[nextRow]![nextColumn] === colour && !sizes[nextRow]![nextColumn]) {
          sizes[nextRow]![nextColumn] = area.push([nextRow, nextColumn]);
        }
      }
    }
    for (const [r, c] of area) sizes[r]![c] = sign * area.length;
    return 0;
  });
  return sizes;
}

export function coloursByCount(grid: Grid): number[] {
  const counts = new Map<number, number>();
  for (const cells of grid) for (const colour of cells) if (colour) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
}

export function commonestColour(grid: Grid): number {
  return coloursByCount(grid)[0] ?? 0;
}

export function rarestColour(grid: Grid): number {
  return coloursByCount(grid).at(-1) ?? 0;
}

export function flipAcross(grid: Grid): Grid {
  return grid.map((cells) => cells.toReversed());
}

export function flipDown(grid: Grid): Grid {
  return grid.toReversed();
}

export function transpose(grid: Grid): Grid {
  return grid[0]!.map((_, column) => grid.map((cells) => cells[column]!));
}

export function turnRight(grid: Grid): Grid {
  return transpose(flipDown(grid));
}

export function turnLeft(grid: Grid): Grid {
  return flipDown(transpose(grid));
}

export function turnAround(grid: Grid): Grid {
  return flipDown(flipAcross(grid));
}

export function shift(grid: Grid, [down, right]: Step): Grid {
  return mapCells(grid, (_, row, column) => colourAt(grid, row - down, column - right));
}

export function roll(grid: Grid, [down, right]: Step): Grid {
  return mapCells(grid, (_, row, column) =>
    grid.at((row - down) % grid.length)!.at((column - right) % grid[0]!.length)!,
  );
}

export function slide(grid: Grid, [down, right]: Step): Grid {
  const box = bounds(grid);
  const rows = down < 0 ? box[0] : grid.length - 1 - box[2];
  const columns = right < 0 ? box[1] : grid[0]!.length - 1 - box[3];
  return shift(grid, [Math.sign(down) * rows, Math.sign(right) * columns]);
}

export function fall(grid: Grid, [down, right]: Step): Grid {
  if (down) return fall(transpose(fall(transpose(grid), [0, down])), [0, right]);
  if (!right) return grid;
  return grid.map((cells) => {
    const [coloured, blank] = [cells.filter((colour) => colour), cells.filter((colour) => !colour)];
    return right < 0 ? coloured.concat(blank) : blank.concat(coloured);
  });
}

/** Puts a picture where the coloured part of the grid begins. */
export function placeAt(picture: Grid, grid: Grid): Grid {
  const [from, to] = [bounds(picture), bounds(grid)];
  return mapCells(grid, (_, row, column) => colourAt(picture, row - to[0] + from[0], column - to[1] + from[1]));
}

export function crop(grid: Grid): Grid {
  const [top, left, bottom, right] = bounds(grid);
  return grid.slice(top, bottom + 1).map((cells) => cells.slice(left, right + 1));
}

export function tile(grid: Grid): Grid {
  const [top, left, bottom, right] = bounds(grid);
  const [height, width] = [bottom - top + 1, right - left + 1];
  return mapCells(
    grid,
    (_, row, column) =>
      grid[top + ((row + top * (height - 1)) % height)]![left + ((column + left * (width - 1)) % width)]!,
  );
}

export function enlarge(grid: Grid): Grid {
  return mapCells(grid, (_, row, column) => grid[row >> 1]![column >> 1]!);
}

export function spread(grid: Grid, steps: Step[]): Grid {
  return mapCells(grid, (colour, row, column) =>
    steps.reduce((found, step) => found || colourAt(grid, row - step[0], column - step[1]), colour),
  );
}

export function castRays(grid: Grid, steps: Step[]): Grid {
  return mapCells(grid, (colour, row, column) =>
    steps.reduce((found, step) => found || colourSeen(grid, row, column, -step[0], -step[1]), colour),
  );
}

export function connect(grid: Grid, steps: Step[]): Grid {
  return mapCells(grid, (colour, row, column) =>
    steps.reduce((found, step) => {
      const ahead = found ? 0 : colourSeen(grid, row, column, step[0], step[1]);
      return ahead && ahead === colourSeen(grid, row, column, -step[0], -step[1]) ? ahead : found;
    }, colour),
  );
}

export function fillBox(grid: Grid): Grid {
  const [top, left, bottom, right] = bounds(grid);
  const colour = commonestColour(grid);
  return mapCells(grid, (_, row, column) =>
    row >= top && row <= bottom && column >= left && column <= right ? colour : 0,
  );
}

export function holes(grid: Grid): Grid {
  const [sizes, wall] = [areaSizes(grid), commonestColour(grid)];
  return mapCells(grid, (colour, row, column) => (!colour && sizes[row]![column]! > 0 ? wall : 0));
}

export function largestShape(grid: Grid): Grid {
  const sizes = within(areaSizes(grid), grid);
  const largest = Math.max(...sizes.map((row) => Math.max(...row)));
  return within(grid, onlyColour(sizes, largest));
}

export function loneCells(grid: Grid): Grid {
  return within(grid, onlyColour(areaSizes(grid), 1));
}

export function onlyColour(grid: Grid, wanted: number): Grid {
  return mapCells(grid, (colour) => (colour === wanted ? colour : 0));
}

export function eraseColour(grid: Grid, unwanted: number): Grid {
  return recolour(grid, unwanted, 0);
}

export function recolour(grid: Grid, from: number, to: number): Grid {
  return mapCells(grid, (colour) => (colour === from ? to : colour));
}

export function swapColours(grid: Grid, one: number, other: number): Grid {
  return mapCells(grid, (colour) => (colour === one ? other : colour === other ? one : colour));
}

export function paintAll(grid: Grid, to: number): Grid {
  return mapCells(grid, (colour) => (colour ? to : 0));
}

export function paintBlanks(grid: Grid, to: number): Grid {
  return mapCells(grid, (colour) => (colour ? 0 : to));
}

export function within(grid: Grid, stencil: Grid): Grid {
  return mapCells(grid, (colour, row, column) => (colourAt(stencil, row, column) ? colour : 0));
}

export function outside(grid: Grid, stencil: Grid): Grid {
  return mapCells(grid, (colour, row, column) => (colourAt(stencil, row, column) ? 0 : colour));
}

export function overlay(top: Grid, bottom: Grid): Grid {
  return mapCells(top, (colour, row, column) => colour || colourAt(bottom, row, column));
}

export function layer(...grids: Grid[]): Grid {
  return grids.reduce((top, bottom) => overlay(top, bottom));
}

/** The half or quarter of the grid that lies that way from its middle. */
export function side(grid: Grid, [down, right]: Step): Grid {
  return mapCells(grid, (colour, row, column) => {
    const inRows = !down || down * (2 * row + 1 - grid.length) > 0;
    return inRows && (!right || right * (2 * column + 1 - grid[0]!.length) > 0) ? colour : 0;
  });
}

/** The cells from which one of the steps leaves the grid. */
export function edge(grid: Grid, steps: Step[]): Grid {
  return mapCells(grid, (colour, row, column) =>
    steps.every((step) => isInside(grid, row + step[0], column + step[1])) ? 0 : colour,
  );
}
