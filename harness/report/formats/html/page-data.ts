import type { Layer } from '../../../record/finding.js';
import type { AttemptRecord } from '../../../record/record.js';
import type { GateState, Verdict } from '../../../record/verdict.js';
import type { ExpectedCall } from '../../../suite/schema/expect.js';
import type { Change } from '../../compare/comparison.js';
import type { ChangeLine } from '../../compare/words.js';
import type {
  Breakdown,
  GroupSummary,
  Rates,
  ShipDecision,
  SideBySide,
  Summary,
  Suspect,
} from '../../results.js';

/** How many attempts' details are packed together. The page unpacks only the block that it shows. */
export const BLOCK_SIZE = 100;

/** The data that the page parses when it loads. */
export interface PageData {
  /** Oldest first. */
  releases: ReleaseView[];
  columns: Column[];
  rows: { suite: string; scenario: string; tags: string[] }[];
  attempts: AttemptView[];
}

export interface ReleaseView extends ShipDecision, Breakdown {
  /** This, the ship decision and the breakdown are of the newest revision. */
  summary: Summary;
  /** The indexes of that revision's columns. */
  current: number[];
  notices: string[];
  suspects: Suspect[];
  sideBySide: SideBySide[];
  runs: { id: string; startedAt: string; harness: string; browser: string | null; integrity: string }[];
  since?: Changes;
}

/** A comparison with the release before. */
export interface Changes {
  release: string;
  total: string;
  changes: { change: Change; title: string; lines: Omit<ChangeLine, 'tracePath'>[] }[];
  catalog: { tool: string; words: string }[];
}

/** One release, revision, agent and system prompt. */
export interface Column extends Rates, Pick<GroupSummary, 'callScore' | 'siteOnly'> {
  release: string;
  revision: string;
  agent: string;
}

export interface AttemptView {
  id: string;
  row: number;
  column: number;
  version: string;
  verdict: Verdict;
  layer: Layer | null;
  gate: GateState;
  /** Only where there is more to say of the gate than its state. */
  gateWords?: string | undefined;
  partial: boolean;
  /** The checks that it failed. */
  checks: string[];
  cause: string;
}

export interface Detail {
  /** Its `tracePath` is a link from the report. */
  record: AttemptRecord;
  command: string;
  /** The expected calls of each turn. Null where any calls would do. */
  expected: (ExpectedCall[] | null)[];
  /** The trace's file. Left out where the report has no room for it. */
  trace?: string;
  /** For each write, by its event's id, the gates whose final write it is. */
  writes?: Record<number, string[]>;
  /** The id of the element that holds each screenshot, by its file's name. */
  screenshots?: Record<string, string>;
}
