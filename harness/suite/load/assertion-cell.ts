import { parseJson } from '../../base/json.js';
import { nearest } from '../../base/text.js';
import { ASSERTION_TYPES, lacksType, takesMap } from '../schema/assertion.js';

const SHORT_FORMS: Record<string, string> = { fn: 'javascript', eval: 'javascript', grade: 'llm-rubric' };
/** In a CSV, promptfoo asks more of `similar` than it does elsewhere. */
const SIMILAR_IN_CSV = 0.8;

/** Reads a CSV cell, `[not-]type[(threshold)]:value`, as promptfoo does. The result is still to be validated. */
export function parseAssertionCell(cell: string): { type: string; value?: unknown; threshold?: unknown } {
  if (/^file:\/\/.*\.(?:[cm]?[jt]s|py|rb)(?::\w+)?$/.test(cell)) return { type: 'javascript', value: cell };
  const [, not = '', word = '', limit, rest] =
    /^\s*(not-)?([a-z-]+)(?:\(([^()]*)\))?\s*(?::(.*))?$/s.exec(cell) ?? [];
  const name = rest !== undefined && Object.hasOwn(SHORT_FORMS, word) ? (SHORT_FORMS[word] ?? word) : word;
  // A misspelt type is left for validation to name. As `equals`, it would be blamed on the answer.
  const isMisspelt = rest !== undefined && name.length > 4 && nearest(name, ASSERTION_TYPES) !== undefined;
  const isLacking = lacksType(name) && (rest !== undefined || name.includes('-'));
  if (!ASSERTION_TYPES.some((type) => type === name) && !isMisspelt && !isLacking)
    return { type: 'equals', value: cell };
  const written = (rest ?? '').trim();
  const value = takesMap(name) && written.startsWith('{') ? (parseJson(written) ?? written) : written;
  // A threshold that is not a number stays text, so that validation reports it.
  const given = limit?.trim() && Number.isFinite(Number(limit)) ? Number(limit) : limit;
  const threshold = given ?? (name === 'similar' ? SIMILAR_IN_CSV : undefined);
  return {
    type: not + name,
    ...(written === '' ? {} : { value }),
    ...(threshold === undefined ? {} : { threshold }),
  };
}
