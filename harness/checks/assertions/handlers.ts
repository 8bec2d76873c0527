import type { AssertionType, JudgedType } from '../../suite/schema/assertion.js';
import type { Handler } from './handler.js';
import { containsJson, isJson } from './json.js';
import { cost, latency } from './latency-and-cost.js';
import { isRefusal } from './refusal.js';
import { containing, equals, levenshtein, regex, startsWith } from './text.js';
import { wordCount } from './word-count.js';

/** The assertions that need no model and run no code. */
export const HANDLERS: Partial<Record<AssertionType, Handler>> = {
  equals,
  contains: containing('contain', 'every', 'exact'),
  icontains: containing('contain, in any case,', 'every', 'any-case'),
  'contains-any': containing('contain any of', 'some', 'exact'),
  'contains-all': containing('contain all of', 'every', 'exact'),
  'icontains-any': containing('contain, in any case, any of', 'some', 'any-case'),
  'icontains-all': containing('contain, in any case, all of', 'every', 'any-case'),
  'starts-with': startsWith,
  regex,
  'is-json': isJson,
  'contains-json': containsJson,
  latency,
  cost,
  'word-count': wordCount,
  levenshtein,
  'is-refusal': isRefusal,
} satisfies Record<Exclude<AssertionType, JudgedType | 'javascript' | 'assert-set'>, Handler>;
