import * as z from 'zod';
import { UserError } from '../base/errors.js';
import { LAYERS } from '../record/finding.js';
import { parseWith } from '../suite/load/schema-problems.js';
import { LONGEST_TIMEOUT_MS } from '../suite/schema/suite.js';

const text = z.string().optional();
const texts = z.array(z.string()).optional();
const flag = z.boolean().optional();
const amount = z.int().positive().optional();
const milliseconds = z.int().positive().max(LONGEST_TIMEOUT_MS).optional();
const checks = z
  .array(
    z.looseObject({
      name: z.string().min(1),
      layer: z.enum(LAYERS).exclude(['environment']),
      examine: z.function(),
      timeout: milliseconds,
    }),
  )
  .optional();
const isAgent = (value: unknown): boolean =>
  typeof value === 'string' ||
  z.object({ name: z.string().min(1), start: z.function() }).safeParse(value).success;
const agent = z
  .unknown()
  .refine(isAgent, 'An agent is a name as `--agent` takes it, or what `defineAgent` returns.');
const agents = z.array(agent).optional();
const loading = { url: text, tools: text, storageState: text };
const judging = { out: text, checks, onRecord: z.function().optional(), release: text, revision: text };

const SHAPES = {
  load: z.strictObject(loading),
  run: z.strictObject({
    ...judging,
    ...loading,
    timeout: milliseconds,
    agents,
    agentCwd: text,
    agentBrowser: flag,
    prompt: texts,
    scenario: texts,
    tag: texts,
    grep: text,
    repeat: amount,
    workers: amount,
    maxCost: z.number().positive().optional(),
    maxTokens: amount,
    blockWrites: flag,
    allowHost: texts,
    headed: flag,
    trace: flag,
    signal: z.instanceof(AbortSignal).optional(),
  }),
  check: z.strictObject({ ...judging, suites: z.unknown().optional(), scenario: text, rejudge: flag }),
  report: z.strictObject({ format: text, releases: texts, out: text }),
  testSuites: z.strictObject({ ...loading, agents, checks }),
  'stopline.run': z.strictObject({ agent: agent.optional(), prompt: text }),
  compare: z.strictObject({ out: text }),
};

/** Refuses unknown options: in JavaScript nothing else catches `blockwrites: true`, and that run would write. */
export function assertOptions(name: keyof typeof SHAPES, options: unknown): void {
  const parsed = parseWith<unknown>(SHAPES[name], options);
  if ('problems' in parsed)
    throw new UserError(
      'usage',
      `The options of ${name}(): ${parsed.problems.map(({ message }) => message).join(' ')}`,
    );
}
