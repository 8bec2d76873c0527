import { distance } from 'fastest-levenshtein';
import { isObject, parseJson, sameJson } from '../../base/json.js';
import { compilePattern, testPattern } from '../../base/regex.js';
import { count, show } from '../../base/text.js';
import type { Handler } from './handler.js';

export const equals: Handler = ({ value, text }, answer) => ({
  holds: isObject(value) ? sameJson(parseJson(answer), value) : answer.trim() === text.trim(),
  should: `equal ${show(value)}`,
});

export function containing(verb: string, amount: 'some' | 'every', match: 'exact' | 'any-case'): Handler {
  const fold = (text: string): string => (match === 'exact' ? text : text.toLowerCase());
  return ({ value, texts }, answer) => ({
    holds: texts[amount]((text) => fold(answer).includes(fold(text))),
    should: `${verb} ${show(value)}`,
  });
}

export const startsWith: Handler = ({ text }, answer) => ({
  holds: answer.trimStart().startsWith(text),
  should: `start with ${show(text)}`,
});

export const regex: Handler = ({ text }, answer) => ({
  holds: testPattern(compilePattern(text), answer),
  should: `match ${show(text)}`,
});

export const levenshtein: Handler = ({ text, threshold = 0 }, answer) => {
  const edits = distance(answer.trim(), text.trim());
  return {
    holds: edits <= threshold,
    should: `be within ${count(threshold, 'edit')} of ${show(text)}`,
    seen: `${show(answer)} is ${count(edits, 'edit')} away`,
  };
};
