import path from 'node:path';
import { messageOf, UserError } from '../../../base/errors.js';
import { isList, mapValues, propertyOf, type JsonObject } from '../../../base/json.js';
import { formatNumber, LIMITS } from '../../../base/limits.js';
import { fromWorkingFolder } from '../../../base/paths.js';
import { readText } from '../../../base/read-text.js';
import { collapseSpaces } from '../../../base/text.js';
import { Place } from './place.js';
import { renderUnlessOpen } from './render.js';

const NO_TEXT = /\.(?:py|rb|ts|pdf|png|jpe?g|gif|webp|bmp|svg|mp[34]|wav|webm|mov|ogg|m4a)$/i;
/** A variable may name another, this many deep. */
const DEEPEST = 5;

/** A test's variables by name, from a map or from files of them. */
export function varsAt(place: Place): [string, Place][] {
  return place
    .itemsWithFiles(() => true)
    .flatMap((map) => map.keys().map((key): [string, Place] => [key, map.at(key)]));
}

/** One set of variables for each combination of the lists among them. */
export function combinations(
  vars: Map<string, Place>,
  folder: string,
  expands: boolean,
): Map<string, Place>[] {
  let sets = [new Map<string, Place>()];
  for (const [name, place] of vars) {
    const choices = expands ? choicesOf(place, folder) : [place];
    if (sets.length * choices.length > LIMITS.attempts)
      throw place.error(
        `With this list, the test has more than ${formatNumber(LIMITS.attempts)} combinations.`,
      );
    sets = sets.flatMap((set) => choices.map((choice) => new Map(set).set(name, choice)));
  }
  return sets;
}

function choicesOf(place: Place, folder: string): Place[] {
  const { source, value } = place;
  if (isList(value) && typeof value[0] === 'string') return place.items();
  if (typeof value !== 'string' || !/^file:\/\/.*[*{]/.test(value)) return [place];
  return place.files(folder).map((file) => new Place(source, `file://${file}`, place.path));
}

/** The variables' values, with files read and with the variables inside them filled. */
export function resolveVars(
  places: Map<string, Place>,
  prompt: string,
  folder: string,
  env: JsonObject,
): JsonObject {
  const written = Object.fromEntries([...places].map(([name, { value }]) => [name, value]));
  let vars: JsonObject = Object.fromEntries(
    [...places].map(([name, place]) => {
      const value = loaded(place, folder, [name, prompt, written]);
      return [name, typeof value === 'string' ? value.replace(/\n$/, '') : value];
    }),
  );
  for (let depth = 0; depth < DEEPEST; depth++) {
    const scope = { env, ...vars };
    vars = mapValues(vars, (value, name) => {
      // Braces that name no variable are text, as in a question about a template.
      if (
        typeof value !== 'string' ||
        [...value.matchAll(/\{\{\s*(\w+)/g)].some(([, used = '']) => !(used in scope))
      )
        return value;
      return rendering(places.get(name), () => renderUnlessOpen(value, scope));
    });
  }
  return vars;
}

function loaded(place: Place, folder: string, scriptArgs: unknown[]): unknown {
  const { value } = place;
  if (typeof value === 'string' && value.startsWith('package:'))
    throw place.lacks('variables from a `package:`');
  if (typeof value !== 'string' || !value.startsWith('file://')) return value;
  if (NO_TEXT.test(value)) throw place.lacks(`variables from a \`${path.extname(value)}\` file`);
  const [file = ''] = place.files(folder);
  if (/\.ya?ml$/i.test(file)) return JSON.stringify(place.open(file).value);
  if (!/\.[cm]?js$/i.test(file)) return readText(file, fromWorkingFolder(file)).trim();
  const output = propertyOf(place.callScript(file, folder, ...scriptArgs), 'output');
  if (typeof output === 'string') return output;
  throw place.error(`\`${value}\` must return \`{ output: TEXT }\`.`);
}

/** Gives a template's error the line of the template. */
export function rendering<T>(place: Place | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!place || error instanceof UserError) throw error;
    throw place.error(
      `This template can't be filled: ${collapseSpaces(messageOf(error).replace('(unknown path)', ''))}`,
    );
  }
}
