import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { UserError } from '../../base/errors.js';
import { isList, isObject } from '../../base/json.js';
import { didYouMean, suggest } from '../../base/text.js';
import { PACKAGE_FOLDER } from '../../base/version.js';
import { suiteFile, type SuiteFile } from '../schema/suite.js';
import { Source } from './source.js';

/** One of the files that a suite is made of. */
export interface SuiteLayer {
  source: Source;
  data: SuiteFile;
}

const PACKS = path.join(PACKAGE_FOLDER, 'scenarios', 'packs');
/** An included file supplies scenarios. Everything else comes from the suite that includes it. */
const INCLUDED_KEYS = ['$schema', 'description', 'vars', 'scenarios'];

/** A list is an evals.json, unless an item looks like a scenario. */
export function isEvals({ value }: Source): boolean {
  return isList(value) && !value.some((item) => isObject(item) && 'id' in item && !('messages' in item));
}

export function readLayer(source: Source): SuiteLayer {
  return { source, data: isEvals(source) ? {} : source.parse(suiteFile, source.value ?? {}) };
}

/** Resolves a path that is written in a file, from that file's folder. */
export function resolvePath({ source }: { source: Source }, file: string): string {
  return path.resolve(path.dirname(source.file), file.replace(/^file:\/\//, ''));
}

/** The files that a layer extends, the farthest first. */
export function basesOf(layer: SuiteLayer, seen = [layer.source.file]): SuiteLayer[] {
  const { source, data } = layer;
  if (data.extends === undefined) return [];
  const file = resolvePath(layer, data.extends);
  const fail = (message: string): UserError => source.error([{ path: ['extends'], message }]);
  if (seen.includes(file))
    throw fail(`\`${data.extends}\` extends this file in turn, so the chain has no end.`);
  if (!existsSync(file)) throw fail(`\`${data.extends}\`: ${noSuchFile(file)}`);
  const base = readLayer(new Source(file));
  return [...basesOf(base, [...seen, file]), base];
}

/** The packs and files that a layer includes, each with the variables that it is given. */
export function includedBy(layer: SuiteLayer): (SuiteLayer & { vars: SuiteFile['vars'] })[] {
  return (layer.data.include ?? []).map((entry, index) => {
    const file =
      'pack' in entry
        ? path.join(PACKS, `${path.basename(entry.pack)}.yaml`)
        : resolvePath(layer, entry.file);
    if (!existsSync(file)) {
      const packs = readdirSync(PACKS).map((name) => path.basename(name, '.yaml'));
      const message =
        'pack' in entry
          ? `Unknown pack \`${entry.pack}\`. ${suggest(entry.pack, packs)}`
          : `\`${entry.file}\`: ${noSuchFile(file)}`;
      throw layer.source.error([{ path: ['include', index], message }]);
    }
    const included = readLayer(new Source(file));
    const unknownKeys = Object.keys(included.data).filter((key) => !INCLUDED_KEYS.includes(key));
    if (unknownKeys.length > 0)
      throw included.source.error(
        unknownKeys.map((key) => ({
          path: [key],
          message: `An included file has only \`vars\` and \`scenarios\`, not \`${key}\`.`,
        })),
      );
    return { ...included, vars: entry.vars };
  });
}

export function noSuchFile(file: string): string {
  const folder = path.dirname(file);
  const others = existsSync(folder) ? readdirSync(folder) : [];
  return `there is no such file or folder.${didYouMean(path.basename(file), others)}`;
}
