// Reads a field that may be one value for all the rows of a mark, or one for each.

import type { NdArray } from "../wire";

export class Table {
  private readonly data: ArrayLike<number>;
  private readonly rowStep: number = 0;
  private readonly columnStep: number = 0;

  /** It is spread over rows of so many `columns`, as NumPy would spread it. */
  constructor(value: NdArray | number[] | number, columns = 1) {
    if (typeof value === "number") this.data = [value];
    else if (Array.isArray(value)) [this.data, this.columnStep] = [value, 1];
    else {
      this.data = value.data;
      const width = columns > 1 ? (value.shape.at(-1) ?? 1) : 1;
      this.rowStep = value.data.length > width ? width : 0;
      this.columnStep = Number(width > 1);
    }
  }

  at(row: number, column = 0): number {
    return this.data[row * this.rowStep + column * this.columnStep];
  }
}
