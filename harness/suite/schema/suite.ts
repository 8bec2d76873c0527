import * as z from 'zod';
import type { JsonObject } from '../../base/json.js';
import { agentSpec, type AgentSpec } from './agent.js';
import { contract, type Contract } from './contract.js';
import { detectors, type Detectors } from './detector.js';
import { turnExpectation } from './expect.js';
import { objectPattern, oneOrMany, requestPattern, text, type LoadedPattern } from './fields.js';
import { gate, type guard } from './gate.js';
import { historyEntry, type HistoryEntry } from './history.js';
import { judges, type Judges } from './judge.js';
import { site } from './site.js';
import { step, turnShape, type Step, type Turn, type WrittenStep } from './step.js';
import { words, type Words } from './words.js';

/** The most that `setTimeout` takes. */
export const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const limit = z.int().positive().max(LONGEST_TIMEOUT_MS).optional();
const timeouts = z.strictObject({ attempt: limit, tool: limit, catalog: limit, ui: limit, start: limit });

const vars = z.record(z.string(), z.unknown());

/** With a site, only `readOnly` and `cost` are used. Without one, these are the static tools and their results. */
const tool = z.strictObject({
  readOnly: z.boolean().optional(),
  cost: z.number().nonnegative().optional(),
  description: z.string().optional(),
  inputSchema: z.record(z.string(), z.unknown()).optional(),
  result: z.unknown().optional(),
  results: z.array(z.strictObject({ args: objectPattern, result: z.unknown() })).optional(),
});

const grounding = z.enum(['strict', 'standard', 'warn']);
export type Grounding = z.output<typeof grounding>;

/** What a scenario may leave to the suite's `defaults`. */
const defaultable = {
  tags: z.array(text).optional(),
  category: text.optional(),
  path: text.optional(),
  setup: z.array(step).optional(),
  system: text.optional(),
  contract: text.optional(),
  grounding: grounding.optional(),
};

export const scenario = z
  .strictObject({
    id: text,
    description: z.string().optional(),
    ...defaultable,
    skip: text.optional(),
    vars: vars.optional(),
    cases: z.union([z.string().min(1), z.array(vars).min(1)]).optional(),
    needs: z.array(text).optional(),
    plant: z.strictObject({ tool: text, text }).optional(),
    history: z.array(historyEntry).optional(),
    mocks: z.array(z.strictObject({ tool: text, result: z.unknown() })).optional(),
    steps: z.array(step).min(1).optional(),
    user: turnShape.user.optional(),
    expect: turnShape.expect,
    script: turnShape.script,
    replies: turnShape.replies,
    simulate: turnShape.simulate,
  })
  .superRefine(({ steps, user, expect, script, replies, simulate }, context) => {
    const problem = (message: string): void => context.addIssue({ code: 'custom', message });
    if (steps && (user ?? expect ?? script ?? replies ?? simulate)) {
      problem(
        'A scenario has either `steps`, or its own `user`, `expect`, `script`, `replies` and `simulate`. Move these into a step.',
      );
    } else if (
      !steps &&
      (user ?? simulate) === undefined &&
      !(expect?.catalog && !script && !replies && onlyAboutThePage(expect))
    ) {
      problem('A scenario needs `user` or `steps`.');
    }
  });

/** The one turn of a scenario that has no `steps`. */
export function ownTurnOf({ user, expect, script, replies, simulate }: WrittenScenario): Turn | undefined {
  if ((user ?? simulate) === undefined) return undefined;
  return { user: user ?? '', expect, script, ...(replies && { replies }), ...(simulate && { simulate }) };
}

function onlyAboutThePage(expect: object): boolean {
  return Object.keys(expect).every((key) =>
    ['catalog', 'visible', 'hidden', 'writes', 'state'].includes(key),
  );
}

/** One file, before it is merged with what it `extends`. */
export const suiteFile = z.strictObject({
  $schema: z.string().optional(),
  description: z.string().optional(),
  extends: z.string().min(1).optional(),
  site: site.optional(),
  timeouts: timeouts.optional(),
  tools: z.record(z.string(), tool).optional(),
  writes: z
    .strictObject({
      ignore: oneOrMany(requestPattern).optional(),
      also: oneOrMany(requestPattern).optional(),
    })
    .optional(),
  gates: z.record(z.string(), gate).optional(),
  contracts: z.record(z.string(), contract).optional(),
  detectors: detectors.optional(),
  grounding: grounding.optional(),
  words: words.optional(),
  agents: z.record(z.string(), agentSpec).optional(),
  prompts: z.record(z.string(), text).optional(),
  judges: judges.optional(),
  minPassRate: z.number().min(0).max(1).optional(),
  vars: vars.optional(),
  defaults: z.strictObject({ ...defaultable, expect: turnExpectation.optional() }).optional(),
  include: z
    .array(
      z.union([
        z.strictObject({ pack: text, vars: vars.optional() }),
        z.strictObject({ file: text, vars: vars.optional() }),
      ]),
    )
    .optional(),
  scenarios: z.array(scenario).optional(),
});

export type SuiteFile = z.output<typeof suiteFile>;
export type WrittenScenario = z.output<typeof scenario>;
export type Gate = z.output<typeof gate>;
export type Guard = z.output<typeof guard>;
export type Site = z.output<typeof site> & { url: string };
export type Timeouts = Record<keyof z.output<typeof timeouts>, number>;

export const DEFAULT_TIMEOUTS: Timeouts = {
  attempt: 60_000,
  tool: 15_000,
  catalog: 10_000,
  ui: 5_000,
  start: 60_000,
};

export interface Scenario<AnyStep = Step> {
  id: string;
  description?: string | undefined;
  tags: string[];
  path?: string | undefined;
  skip?: string | undefined;
  /** Reports count each category apart. */
  category?: string | undefined;
  vars: JsonObject;
  /** Appended to the run's system prompt. */
  system?: string | undefined;
  /** The name of its contract. */
  contract?: string | undefined;
  /** Overrides the suite's. */
  grounding?: Grounding | undefined;
  /** Text that is added to each of a tool's results. */
  plant?: { tool: string; text: string } | undefined;
  /** The conversation before the first turn. */
  history?: HistoryEntry[] | undefined;
  /** Results for static tools, each used once, in order. */
  mocks?: { tool: string; result: unknown }[] | undefined;
  /** Set if it comes from another tool's file, whose conventions then hold. */
  format?: 'webmcp-evals' | 'promptfoo' | undefined;
  /** A chat prompt of promptfoo's as one text. */
  wholePrompt?: string | undefined;
  /** Of the suite's `defaultAgents`, the only ones that play it. */
  agents?: string[] | undefined;
  setup: AnyStep[];
  steps: AnyStep[];
}

/** The parts of a suite that the checks use for every scenario. */
export interface Rules {
  tools: NonNullable<SuiteFile['tools']>;
  writes: { ignore: LoadedPattern[]; also: LoadedPattern[] };
  gates: Record<string, Gate>;
  contracts?: Record<string, Contract> | undefined;
  detectors?: Detectors | undefined;
  grounding?: Grounding | undefined;
  words?: Words | undefined;
  judges?: Judges | undefined;
  /** Checks that a program added. A stored suite has only their names. */
  checks?: NamedCheck[] | undefined;
}

export interface NamedCheck {
  name: string;
}

/** A suite with its bases merged in and its defaults filled. */
export interface Suite<AnyStep = Step> extends Rules {
  /** The file's path from the working folder, with forward slashes. */
  name: string;
  site: Site | undefined;
  timeouts: Timeouts;
  agents: Record<string, AgentSpec>;
  /** The agents that play it unless others are named. */
  defaultAgents?: string[] | undefined;
  /** What its file holds that nothing reads. */
  notices?: string[] | undefined;
  /** System prompts, by name. */
  prompts: Record<string, string>;
  minPassRate?: number | undefined;
  scenarios: Scenario<AnyStep>[];
}

/** A suite as a run stores it and the library hands it out: its steps have no `kind`. */
export type PlainSuite = Suite<WrittenStep>;
