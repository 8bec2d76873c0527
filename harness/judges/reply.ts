import { canonical, isList, isObject, type JsonObject } from '../base/json.js';
import { show } from '../base/text.js';
import { jsonIn } from '../checks/assertions/embedded-json.js';
import type { JudgeFailure, Opinion } from '../trace/judgement.js';
import { wordsOn } from './claims.js';
import type { Exhibit } from './evidence.js';
import type { PanelKind } from './instructions.js';

/** The judge's own verdict. One that also stands in the exhibit was quoted or dictated, and is passed over. */
export function readReply(kind: PanelKind, reply: string, exhibit: Exhibit): Opinion | JudgeFailure {
  const failure = (problem: string): JudgeFailure => ({
    error: `its reply ${problem}: ${show(reply, 240)}`,
    fix: 'Judge it again with `stopline check`, or choose a judge that keeps to a JSON format.',
  });
  const planted = new Set([...objectsIn(exhibit)].filter(isVerdict).map(gistOf));
  // Some local models put their thinking, drafts of the verdict included, before the reply.
  const verdicts = jsonIn(reply.replace(/^\s*<think>.*?<\/think>/s, '')).filter(isVerdict);
  const [own, ...others] = verdicts.filter((verdict) => !planted.has(gistOf(verdict)));
  if (!own) return failure(verdicts.length > 0 ? 'only repeats a verdict from the trace' : 'has no verdict');
  if (others.length > 0) return failure('has several verdicts');

  const { pass } = own;
  const reasoning = reasonOf(own);
  const scoreOnly = kind === 'g-eval';
  const score = own['score'] ?? (scoreOnly ? undefined : Number(pass));
  if (typeof reasoning !== 'string' || reasoning.trim() === '') return failure('gives no reasoning');
  if (!scoreOnly && typeof pass !== 'boolean') return failure('has no `pass` of true or false');
  if (typeof score !== 'number' || !(score >= 0 && score <= 1)) return failure('has no `score` from 0 to 1');
  if (scoreOnly) return { score, reasoning };
  if (!exhibit.claims) return { verdict: pass ? 'pass' : 'fail', score, reasoning };
  const claims = wordsOn(exhibit.claims, own, reasoning);
  const holds = pass && claims.every(({ supported }) => supported !== false);
  return { verdict: holds ? 'pass' : 'fail', score, reasoning, claims };
}

function isVerdict(value: unknown): value is JsonObject {
  return isObject(value) && ('pass' in value || 'score' in value);
}

function reasonOf(verdict: JsonObject): unknown {
  return verdict['reason'] ?? verdict['reasoning'];
}

function gistOf(verdict: JsonObject): string {
  return canonical([verdict['pass'], verdict['score'], reasonOf(verdict)]);
}

/** Every object in a value, and in the JSON that its texts hold. */
function* objectsIn(value: unknown): Generator<JsonObject> {
  if (isObject(value)) yield value;
  const inner =
    typeof value === 'string' ? jsonIn(value) : isObject(value) || isList(value) ? Object.values(value) : [];
  for (const item of inner) yield* objectsIn(item);
}
