import { isList, isObject, mapValues, own, type JsonObject } from '../base/json.js';
import { isConstraint, matches } from './value-pattern.js';

const BY_TYPE: JsonObject = { number: 1, integer: 1, boolean: true, array: [], object: {}, null: null };

/**
 * A value for the scripted agent to send where the scenario gives only a pattern. Undefined means "leave it
 * out". The caller must check that the value matches: not every pattern has a sample that is easy to find.
 */
export function sampleOf(pattern: unknown): unknown {
  if (isConstraint(pattern)) return candidates(pattern).find((value) => matches(pattern, value));
  if (isList(pattern)) return pattern.map(sampleOf);
  if (!isObject(pattern)) return pattern;
  const entries = Object.entries(mapValues(pattern, sampleOf));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function candidates({ $eq, $in, $contains, $pattern, $type, $gt, $gte, $lt, $lte }: JsonObject): unknown[] {
  const bounds = [$gte, $lte, $gt, $lt].filter((bound) => typeof bound === 'number');
  const middle = bounds.reduce((sum, bound) => sum + bound, 0) / bounds.length;
  return [
    $eq,
    ...(isList($in) ? $in.map(sampleOf) : []),
    ...($contains === undefined ? [] : [$contains, [sampleOf($contains)]]),
    ...(typeof $pattern === 'string' ? literalsOf($pattern) : []),
    ...bounds.flatMap((bound) => [bound, bound + 1, bound - 1, middle]),
    own(BY_TYPE, String($type)),
    'sample',
  ].filter((value) => value !== undefined);
}

/** Reads a simple regular expression as the plain text that it asks for. */
function literalsOf(source: string): string[] {
  const text = source
    .replace(/^\(\?[a-z]+\)/, '')
    .replace(/\((?:\?:)?([^()|]*)[^()]*\)/g, '$1')
    .replace(/\\d(?:\{(\d+)[,\d]*\}|\+)?/g, (_whole, times?: string) => '1'.repeat(Number(times ?? 1)))
    .replace(/\.[*+]|\\s[*+]?/g, ' ')
    .replace(/\\b|(?<!\\)[$^?]/g, '')
    .replace(/\\(.)/g, '$1');
  return text.split('|').map((option) => option.trim());
}
