// Charts as plain data. The page carries them as JSON, and browser/ draws them.

interface Titled {
  readonly title: string;
  readonly xLabel: string;
}

/** A row for each thing compared, with a faint dot for each treebank and a labelled one for their mean. */
export interface DotChart extends Titled {
  readonly kind: 'dots';
  readonly rows: readonly {
    readonly label: string;
    readonly series: string;
    readonly mean: number;
    readonly text: string;
    readonly dots: readonly { readonly name: string; readonly value: number }[];
  }[];
}

/** Horizontal bars in groups. A bar of several parts is stacked. */
export interface BarChart extends Titled {
  readonly kind: 'bars';
  readonly bars: readonly {
    readonly group: string;
    readonly label: string;
    readonly text: string;
    readonly parts: readonly { readonly series: string; readonly value: number }[];
  }[];
}

export interface Point {
  readonly series: string;
  readonly label: string;
  readonly x: number;
  readonly y: number;
  /** The widest Pareto front that it is on: that of all points, or only that of its series. */
  readonly front?: 'overall' | 'own';
}

/** The points of a series are joined in their order. Speeds differ by factors, so x is logarithmic. */
export interface LineChart extends Titled {
  readonly kind: 'lines';
  readonly yLabel: string;
  readonly points: readonly Point[];
}

/** Points on a logarithmic x, perhaps with Pareto fronts through them. */
export interface ScatterChart extends Omit<LineChart, 'kind'> {
  readonly kind: 'scatter';
  readonly logY?: boolean;
  /** Every series that there could be, so that each has the same colour in all charts. */
  readonly palette: readonly string[];
}

export type Chart = DotChart | BarChart | LineChart | ScatterChart;
