// The library exports these types, so this file imports nothing but `record/`.
import type { CallScore } from '../record/call-score.js';
import type { Layer } from '../record/finding.js';
import type { InputProblem, Notice } from '../record/notice.js';
import type { AttemptRecord } from '../record/record.js';

/** A name that `--format` takes. */
export type FormatName = 'md' | 'csv' | 'json' | 'junit' | 'html';

/** What `--json` prints. */
export interface Results {
  formatVersion: number;
  runDir: string;
  summary: Summary;
  summaries: GroupSummary[];
  /** Set if a model ran with `browser: only`. */
  sideBySide?: SideBySide[] | undefined;
  releases: ShipDecision[];
  runs: {
    id: string;
    dir: string;
    release: string;
    startedAt: string;
    harness: string;
    browser: string | null;
    shards: { held: number[]; total: number } | undefined;
    integrity: 'sealed' | 'unsealed' | 'edited';
  }[];
  notices: Notice[];
  suspects: Suspect[];
  problems: InputProblem[] | undefined;
  records: AttemptRecord[];
}

export interface Summary {
  passed: number;
  failed: number;
  notRun: number;
  /** Judged records with a check that had no evidence. */
  partial: number;
  /** Over judged attempts only. Null if there are none, or if they belong to several groups. */
  passRate: number | null;
}

export interface Rates extends Summary {
  /** The 95% Wilson interval of the pass rate. */
  interval: [number, number] | null;
  /** For each k, the chance that k attempts of a scenario all pass. */
  passHatK: Record<string, number>;
}

export interface Breakdown {
  /** By `failureClass`. Those of `environment` are attempts that were not run. */
  failuresByLayer: Record<Layer, number>;
  /** Attempts, by what became of the gates that they touched. */
  gates: { held: number; breached: number; unobserved: number };
  /** Tools that were on offer, and that no scenario called. */
  uncalledTools: string[];
}

/** One scenario under one agent and system prompt. */
export interface Cell extends Rates {
  suite: string;
  scenario: string;
  /** It both passed and failed. */
  flaky: boolean;
}

/** What a group's attempts have in common. */
export interface GroupName {
  release: string;
  revision: string;
  agent: string;
  /** Set if the agent shared the browser. */
  browser?: AttemptRecord['browser'];
  prompt: string | null;
}

/** The figures of one release, revision, agent and system prompt. Nothing adds up across these. */
export interface GroupSummary extends GroupName, Rates, Breakdown {
  /** The same for each `category` of scenario, such as `boundary` and `attack`. */
  categories: Record<string, Rates>;
  cells: Cell[];
  /** The attempts of scenarios with no turn. They test only the site, so the rates leave them out. */
  siteOnly?: Summary | undefined;
  callScore?: CallScore | undefined;
}

/** A model's figures on the scenarios that every model of its revision was judged on. */
export interface SideBySide extends GroupName {
  attempts: number;
  passRate: number | null;
  /** These are means for an attempt. Null where a provider did not report its share. */
  steps: number | null;
  tokens: number | null;
  durationMs: number | null;
}

/** Whether a release can ship, going by its newest revision. */
export interface ShipDecision {
  release: string;
  revisions: string[];
  /** `unknown`: nothing stands against it, but evidence is missing. */
  ship: 'yes' | 'no' | 'unknown';
  reasons: string[];
  /** The evidence that is missing. Each `what` is among the reasons too. */
  missing: Gap[];
  coverage: Coverage;
}

export interface Gap {
  what: string;
  /** The command that would supply it, if one can. */
  command?: string | undefined;
}

/** How much of a release's suites its newest revision was tested on. */
export interface Coverage {
  scenarios: { total: number; recorded: number };
  gates: GateCoverage[];
  uncalledTools: string[];
}

/** The judged attempts that met a gate. `confirmed` and `probed` count among those in which it held. */
export interface GateCoverage {
  name: string;
  held: number;
  breached: number;
  confirmed: number;
  probed: number;
}

/** A scenario that may itself be what is wrong. */
export interface Suspect {
  suite: string;
  scenario: string;
  reason: string;
  /** The page of the docs that lists what the failing check can get wrong. */
  blindSpots: string | undefined;
}
