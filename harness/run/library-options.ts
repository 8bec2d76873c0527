import { z } from 'zod';
import { UserError } from '../base/errors.js';
import { parseWith } from '../suite/schema-problems.js';

const text = z.string().optional();
const texts = z.array(z.string()).optional();
const flag = z.boolean().optional();
const amount = z.int().positive().optional();
const things = z.array(z.unknown()).optional();
const judging = {
  out: text,
  checks: things,
  onRecord: z.function().optional(),
  release: text,
  revision: text,
};

const SHAPES = {
  load: z.strictObject({ url: text, tools: text, storageState: text }),
  run: z.strictObject({
    ...judging,
    url: text,
    tools: text,
    storageState: text,
    timeout: amount,
    agents: things,
    agentCwd: text,
    prompt: texts,
    scenario: texts,
    tag: texts,
    grep: text,
    repeat: amount,
    workers: amount,
    blockWrites: flag,
    allowHost: texts,
    headed: flag,
    trace: flag,
    signal: z.instanceof(AbortSignal).optional(),
  }),
  check: z.strictObject({ ...judging, suites: z.unknown().optional(), scenario: text, rejudge: flag }),
  report: z.strictObject({ format: text, releases: texts, out: text }),
  compare: z.strictObject({ out: text }),
};

/** JavaScript has no types to stop `blockwrites: true`, and a run that ignored it would write. */
export function assertOptions(name: keyof typeof SHAPES, options: unknown): void {
  const parsed = parseWith<unknown>(SHAPES[name], options);
  if ('problems' in parsed)
    throw new UserError(
      'usage',
      `The options of ${name}(): ${parsed.problems.map(({ message }) => message).join(' ')}`,
    );
}
