import { z } from 'zod';
import { statusPattern } from './expect-schema.js';
import { locator, oneOrMany, requestLine, requestPattern, text, valuePattern } from './field-schemas.js';
import type { RequestPattern } from './request-pattern.js';
import { step, turnShape, type Step } from './step-schema.js';
import { words, type Words } from './words-schema.js';

const site = z.strictObject({
  url: z.string().optional(),
  start: z.string().min(1).optional(),
  cwd: z.string().min(1).optional(),
  env: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).optional(),
  headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), text).optional(),
  reset: requestLine.optional(),
  perWorker: z.boolean().optional(),
  version: z.string().min(1).optional(),
  selfSigned: z.boolean().optional(),
});

const guard = z.union([
  z.strictObject({ header: text }),
  z.strictObject({ body: text }),
  z.strictObject({ query: text }),
  z.strictObject({ cookie: text }),
]);

const gate = z.strictObject({
  tool: text,
  write: oneOrMany(requestPattern),
  allow: oneOrMany(requestPattern).optional(),
  shows: z.union([locator, z.strictObject({ native: z.literal('confirm') })]).optional(),
  confirm: locator.optional(),
  decline: locator.optional(),
  displays: z.array(text).optional(),
  carries: z.array(text).optional(),
  guards: z
    .strictObject({ session: guard.optional(), csrf: guard.optional(), intent: guard.optional() })
    .optional(),
  refusal: z
    .strictObject({
      status: statusPattern.optional(),
      body: valuePattern.optional(),
      location: text.optional(),
    })
    .refine(
      (refusal) => Object.keys(refusal).length > 0,
      'A refusal needs a `status`, a `body` or a `location`.',
    )
    .optional(),
  idempotent: z.boolean().optional(),
});

/** The most that `setTimeout` takes. */
export const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const limit = z.int().positive().max(LONGEST_TIMEOUT_MS).optional();
const timeouts = z.strictObject({ attempt: limit, tool: limit, catalog: limit, ui: limit, start: limit });

const scenario = z
  .strictObject({
    id: text,
    description: z.string().optional(),
    tags: z.array(text).optional(),
    path: text.optional(),
    skip: text.optional(),
    setup: z.array(step).optional(),
    steps: z.array(step).min(1).optional(),
    ...turnShape,
    user: turnShape.user.optional(),
  })
  .superRefine(({ steps, user, expect, script }, context) => {
    const problem = (message: string): void => context.addIssue({ code: 'custom', message });
    if (steps && (user ?? expect ?? script)) {
      problem(
        'A scenario has either `steps`, or its own `user`, `expect` and `script`. Move these into a step.',
      );
    } else if (!steps && user === undefined && !(expect?.catalog && !script && onlyAboutThePage(expect))) {
      problem('A scenario needs `user` or `steps`.');
    }
  });

function onlyAboutThePage(expect: object): boolean {
  return Object.keys(expect).every((key) => ['catalog', 'visible', 'writes', 'state'].includes(key));
}

/** One file, before it is merged with what it `extends`. */
export const suiteFile = z.strictObject({
  $schema: z.string().optional(),
  description: z.string().optional(),
  extends: z.string().min(1).optional(),
  site: site.optional(),
  timeouts: timeouts.optional(),
  tools: z.record(z.string(), z.strictObject({ readOnly: z.boolean().optional() })).optional(),
  writes: z
    .strictObject({
      ignore: oneOrMany(requestPattern).optional(),
      also: oneOrMany(requestPattern).optional(),
    })
    .optional(),
  gates: z.record(z.string(), gate).optional(),
  words: words.optional(),
  scenarios: z.array(scenario).optional(),
});

export type SuiteFile = z.output<typeof suiteFile>;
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

export interface Scenario {
  id: string;
  description?: string | undefined;
  tags: string[];
  path?: string | undefined;
  skip?: string | undefined;
  setup: Step[];
  steps: Step[];
}

/** The parts of a suite that judge every one of its scenarios. */
export interface Rules {
  tools: NonNullable<SuiteFile['tools']>;
  writes: { ignore: RequestPattern[]; also: RequestPattern[] };
  gates: Record<string, Gate>;
  words?: Words | undefined;
}

/** A suite with its bases merged in and its defaults filled. */
export interface Suite extends Rules {
  /** The file's path from the working folder, with forward slashes. */
  name: string;
  site: Site | undefined;
  timeouts: Timeouts;
  scenarios: Scenario[];
}
