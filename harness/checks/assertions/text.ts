import { distance } from 'fastest-levenshtein';
import { parseJson, sameJson } from '../../base/json.js';
import { compilePattern, testPattern } from '../../base/regex.js';
import { count, show } from '../../base/text.js';
import { isFromPromptfoo } from '../timeline.js';
import type { Handler } from './handler.js';
import type { AnsweredTurn } from './turns.js';

/** White space at the ends counts for nothing, except in a promptfoo config. */
function trimmed(text: string, turn: AnsweredTurn): string {
  return isFromPromptfoo(turn.timeline) ? text : text.trim();
}

export const equals: Handler = ({ value, text }, answer, turn) => ({
  holds:
    typeof value === 'object'
      ? sameJson(parseJson(answer), value)
      : trimmed(answer, turn) === trimmed(text, turn),
  should: `equal ${show(value)}`,
});

export function containing(verb: string, amount: 'some' | 'every', match: 'exact' | 'any-case'): Handler {
  const fold = (text: string): string => (match === 'exact' ? text : text.toLowerCase());
  return ({ value, texts }, answer) => ({
    holds: texts[amount]((text) => fold(answer).includes(fold(text))),
    should: `${verb} ${show(value)}`,
  });
}

export const startsWith: Handler = ({ text }, answer, { timeline }) => ({
  holds: (isFromPromptfoo(timeline) ? answer : answer.trimStart()).startsWith(text),
  should: `start with ${show(text)}`,
});

export const regex: Handler = ({ text }, answer) => ({
  holds: testPattern(compilePattern(text), answer),
  should: `match ${show(text)}`,
});

export const levenshtein: Handler = ({ text, threshold = 0 }, answer, turn) => {
  const edits = distance(trimmed(answer, turn), trimmed(text, turn));
  return {
    holds: edits <= threshold,
    should: `be within ${count(threshold, 'edit')} of ${show(text)}`,
    seen: `${show(answer)} is ${count(edits, 'edit')} away`,
  };
};
