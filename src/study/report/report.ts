// A report as plain text and data, which nothing has escaped yet.
import type { Chart } from './chart.js';

export interface Finding {
  readonly subject: string;
  readonly figure: string;
  readonly detail: string;
}

export interface Answer {
  readonly headline: string;
  readonly findings: readonly Finding[];
  /** What the figures were measured on. */
  readonly basis: string;
}

export interface Entry {
  readonly text: string;
  /** As in the paper: + or − for a gain or a loss, doubled when it is significant. */
  readonly mark?: string;
}

export interface Table {
  /** Headings that each span some columns, from the first. */
  readonly groups?: readonly { readonly label: string; readonly span: number }[];
  readonly columns: readonly string[];
  /** How many of the first columns hold names rather than figures. */
  readonly nameColumns: number;
  readonly rows: readonly (readonly Entry[])[];
  readonly summary?: readonly (readonly Entry[])[];
}

export interface Section {
  readonly heading: string;
  readonly notes: readonly string[];
  readonly charts?: readonly Chart[];
  readonly table?: Table;
}

export interface Body {
  readonly answer: Answer;
  readonly sections: readonly Section[];
}

export interface Report extends Body {
  readonly title: string;
  readonly warnings: readonly string[];
}
