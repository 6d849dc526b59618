/** A sparse vector. */
export type Terms = [column: number, value: number][];

/** Least squares by the normal equations. */
export class RidgeRegression {
  private readonly gram: Float64Array[];
  private readonly moments: Float64Array;

  constructor(columns: number, penalty: number) {
    this.moments = new Float64Array(columns);
    this.gram = Array.from({ length: columns }, (_, row) => new Float64Array(row + 1).fill(penalty, row));
  }

  /** `terms` are in column order. */
  observe(terms: Terms, target: number, weight: number): void {
    for (const [row, value] of terms) {
      const line = this.gram[row] as Float64Array;
      this.moments[row] = (this.moments[row] as number) + weight * value * target;
      for (const term of terms) {
        if (term[0] > row) break;
        line[term[0]] = (line[term[0]] as number) + weight * value * term[1];
      }
    }
  }

  /** By Cholesky decomposition in place, so it can be called once. */
  solve(): Float64Array {
    const { gram, moments: solution } = this;
    const dot = (one: Float64Array, other: Float64Array, length: number): number => {
      let sum = 0;
      for (let at = 0; at < length; at++) sum += (one[at] as number) * (other[at] as number);
      return sum;
    };
    gram.forEach((line, row) => {
      for (let column = 0; column <= row; column++) {
        const above = gram[column] as Float64Array;
        const rest = (line[column] as number) - dot(line, above, column);
        line[column] = column === row ? Math.sqrt(rest) : rest / (above[column] as number);
      }
      solution[row] = ((solution[row] as number) - dot(line, solution, row)) / (line[row] as number);
    });
    for (let row = gram.length - 1; row >= 0; row--) {
      const line = gram[row] as Float64Array;
      const value = (solution[row] as number) / (line[row] as number);
      solution[row] = value;
      for (let at = 0; at < row; at++) solution[at] = (solution[at] as number) - value * (line[at] as number);
    }
    return solution;
  }
}
