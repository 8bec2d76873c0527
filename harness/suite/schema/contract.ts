import path from 'node:path';
import * as z from 'zod';
import { suggest } from '../../base/text.js';
import { regexProblem } from '../patterns/value-pattern.js';
import { objectPattern, oneOrMany, text, valuePattern } from './fields.js';

const onError = z.strictObject({
  retry: z.int().nonnegative().optional(),
  stop: z.boolean().optional(),
  ask: z.boolean().optional(),
});

/** Maps a path in a stage's arguments or file to the paths in earlier stages that its values come from. */
const links = z.record(z.string().min(1), oneOrMany(z.string().min(1)));

const stage = z.strictObject({
  name: text,
  tool: text.optional(),
  args: objectPattern.optional(),
  file: z.string().min(1).optional(),
  optional: z.boolean().optional(),
  repeatable: z.boolean().optional(),
  uses: links.optional(),
  covers: links.optional(),
  pins: oneOrMany(text).optional(),
  changes: oneOrMany(text).optional(),
  passes: valuePattern.optional(),
  schema: z.record(z.string(), z.unknown()).optional(),
  revalidate: z.boolean().optional(),
  claim: text.optional(),
  onError: onError.optional(),
});

export type Stage = z.output<typeof stage>;

export const contract = z
  .strictObject({
    enforce: z.boolean().optional(),
    onError: onError.optional(),
    seed: z.string().min(1).optional(),
    stages: z.array(stage).min(1),
  })
  .superRefine(({ stages }, context) => {
    for (const [index, each] of stages.entries()) {
      for (const [at, message] of stageProblems(each, stages.slice(0, index)))
        context.addIssue({ code: 'custom', path: ['stages', index, ...at], message });
    }
  });

export type Contract = z.output<typeof contract>;

type StageProblem = [path: string[], message: string];

function* stageProblems(current: Stage, earlier: Stage[]): Generator<StageProblem> {
  const { name, tool, file, claim } = current;
  if (name.includes('.')) yield [['name'], "A stage's name can't hold a dot, since paths start with it."];
  if (earlier.some((other) => other.name === name))
    yield [['name'], `Another stage is already named \`${name}\`.`];
  if ((tool === undefined) === (file === undefined)) yield [[], 'A stage has either a `tool` or a `file`.'];
  if (file !== undefined && (path.isAbsolute(file) || file.split(/[\\/]/).includes('..')))
    yield [['file'], '`file` must be a path inside the working folder.'];
  if (file !== undefined && earlier.some((other) => other.file === file))
    yield [['file'], `Another stage already has the file \`${file}\`.`];
  const badClaim = claim === undefined ? undefined : regexProblem(claim);
  if (badClaim !== undefined) yield [['claim'], `\`claim\` ${badClaim}`];
  const pinned = earlier.flatMap(({ pins = [] }) => pins);
  for (const key of current.changes ?? []) {
    if (!pinned.includes(key))
      yield [['changes'], `No earlier stage pins \`${key}\`. ${suggest(key, pinned)}`];
  }
  for (const kind of ['uses', 'covers'] as const) {
    for (const [key, sources] of Object.entries(current[kind] ?? {})) {
      for (const source of sources) {
        const message = sourceProblem(source, earlier);
        if (message !== undefined) yield [[kind, key], message];
      }
    }
  }
}

function sourceProblem(source: string, earlier: Stage[]): string | undefined {
  const { stage: name, part } = splitSource(source);
  const from = earlier.find((each) => each.name === name);
  if (!from) {
    const names = earlier.map((each) => each.name);
    return `\`${source}\` must start with an earlier stage's name. ${suggest(name, names)}`;
  }
  const parts = from.file === undefined ? ['result', 'args'] : ['file'];
  return parts.includes(part)
    ? undefined
    : `After the stage's name, \`${source}\` must go on with ${parts.map((each) => `\`.${each}\``).join(' or ')}.`;
}

/** The parts of a source such as `search.result.rooms.*.id`. */
export function splitSource(source: string): { stage: string; part: string; path: string } {
  const [name = '', part = '', ...rest] = source.split('.');
  return { stage: name, part, path: rest.join('.') };
}

export function hasValidator({ passes, schema }: Stage): boolean {
  return passes !== undefined || schema !== undefined;
}
