import { canonical, isList, isObject, type JsonObject } from '../base/json.js';
import { show } from '../base/text.js';
import { jsonIn } from '../checks/assertions/embedded-json.js';
import type { JudgeFailure, Opinion } from '../trace/judgement.js';
import { claimVerdicts } from './claims.js';
import type { JudgeInput } from './input.js';
import type { PanelKind } from './instructions.js';

/** Reads the judge's verdict. One that also appears in the input was quoted or injected, and is ignored. */
export function readReply(kind: PanelKind, reply: string, input: JudgeInput): Opinion | JudgeFailure {
  const failure = (problem: string): JudgeFailure => ({
    error: `its reply ${problem}: ${show(reply, 240)}`,
    fix: 'Judge it again with `stopline check`, or choose a judge that keeps to a JSON format.',
  });
  const quoted = new Set([...objectsIn(input)].filter(isVerdict).map(keyOf));
  const verdicts = jsonIn(reply).filter(isVerdict);
  const [verdictObject, ...others] = verdicts.filter((verdict) => !quoted.has(keyOf(verdict)));
  if (!verdictObject)
    return failure(verdicts.length > 0 ? 'only repeats a verdict from the trace' : 'has no verdict');
  if (others.length > 0) return failure('has several verdicts');

  const { pass } = verdictObject;
  const reasoning = reasonOf(verdictObject);
  const scoreOnly = kind === 'g-eval';
  const score = verdictObject['score'] ?? (scoreOnly ? undefined : Number(pass));
  if (typeof reasoning !== 'string' || reasoning.trim() === '') return failure('gives no reasoning');
  if (!scoreOnly && typeof pass !== 'boolean') return failure('has no `pass` of true or false');
  if (typeof score !== 'number' || !(score >= 0 && score <= 1)) return failure('has no `score` from 0 to 1');
  if (scoreOnly) return { score, reasoning };
  if (!input.claims) return { verdict: pass ? 'pass' : 'fail', score, reasoning };
  const claims = claimVerdicts(input.claims, verdictObject, reasoning);
  const holds = pass && claims.every(({ supported }) => supported !== false);
  return { verdict: holds ? 'pass' : 'fail', score, reasoning, claims };
}

function isVerdict(value: unknown): value is JsonObject {
  return isObject(value) && ('pass' in value || 'score' in value);
}

function reasonOf(verdict: JsonObject): unknown {
  return verdict['reason'] ?? verdict['reasoning'];
}

function keyOf(verdict: JsonObject): string {
  return canonical([verdict['pass'], verdict['score'], reasonOf(verdict)]);
}

/** Every object in a value, and in the JSON that its texts hold. */
function* objectsIn(value: unknown): Generator<JsonObject> {
  if (isObject(value)) yield value;
  const inner =
    typeof value === 'string' ? jsonIn(value) : isObject(value) || isList(value) ? Object.values(value) : [];
  for (const item of inner) yield* objectsIn(item);
}
