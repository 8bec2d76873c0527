// The library exports these types, so this file imports nothing but `record/` and other such types.
import type { Layer } from '../../record/finding.js';
import type { ShipDecision } from '../results.js';

/** The scenarios of two releases, grouped by how each changed, and the changes to their tools. */
export type Comparison = Record<Change, Difference[]> & {
  before: { release: string; revisions: string[] };
  after: { release: string; revisions: string[] };
  catalog: CatalogChange[];
  /** Whether the later side can ship. */
  decision?: ShipDecision;
};

export type Change = 'broke' | 'notRun' | 'stillFailing' | 'notComparable' | 'new' | 'fixed' | 'stillPassing';

export interface Difference {
  change: Change;
  suite: string;
  scenario: string;
  agent: string;
  browser?: true | 'only' | undefined;
  prompt: string | null;
  before: Result | null;
  after: Result | null;
  /** With repeats: Fisher's exact test, and whether it is below 0.05. */
  pValue: number | null;
  significant: boolean | null;
}

/** One scenario's attempts in one release. */
export interface Result {
  passed: number;
  failed: number;
  notRun: number;
  breached: number;
  /** This and the following fields are those of the worst attempt. */
  id: string;
  failureClass: Layer | null;
  cause: string;
  tracePath: string | null;
}

/** How a tool differs between two releases. */
export type CatalogChange = { tool: string } & (
  | { change: 'added' | 'removed' }
  | { change: 'renamed'; to: string }
  | { change: 'changed'; path: string; from: unknown; to: unknown }
);
