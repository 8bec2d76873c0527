import { createRequire } from 'node:module';
import path from 'node:path';
import { callWithin } from '../../base/deadline.js';
import { firstLineOf } from '../../base/errors.js';
import { asText, isObject, parseJson, type JsonObject } from '../../base/json.js';
import { seconds, show } from '../../base/text.js';
import { within } from '../../base/waiting.js';
import {
  compileAssertion,
  FILE,
  membersOf,
  runsCode,
  type Assertion,
  type AssertionCode,
} from '../../suite/schema/assertion.js';
import type { Step } from '../../suite/schema/step.js';
import type { Rules, Scenario } from '../../suite/schema/suite.js';
import type { EventOf, Trace } from '../../trace/events.js';
import { readAgainst } from '../environment/incomplete.js';
import type { AssertionResult } from './handler.js';
import { HANDLERS } from './handlers.js';
import { resolveAssertion, type ResolvedAssertion } from './resolved.js';
import { answeredTurns, assertionsOf, type AnsweredTurn } from './turns.js';
import { isFromPromptfoo, resultDataOf, userMessageOf } from '../timeline.js';

/** The time limits for synchronous code and for a promise. */
const [BUSY_LIMIT_MS, PROMISE_LIMIT_MS] = [2000, 10_000];
const FIX = 'Mend the code: it must return a boolean, a number or `{ pass, score, reason }`, and promptly.';

type Outcome = { returned: unknown } | { threw: unknown };

/** The result of each assertion that runs code, by answer. */
export type JavascriptResults = Map<EventOf<'message'>, Map<Assertion, AssertionResult>>;

/** Runs the code of a finished trace's assertions once, in order. */
export async function runJavascript(
  trace: Trace,
  scenario: Scenario | undefined,
  rules: Rules,
): Promise<JavascriptResults> {
  const results: JavascriptResults = new Map();
  if (!scenario?.steps.some(runsJavascript)) return results;
  for (const turn of answeredTurns(readAgainst(trace, scenario, rules).timeline)) {
    const byAssertion = new Map<Assertion, AssertionResult>();
    results.set(turn.answer, byAssertion);
    for (const written of assertionsOf(turn.step).flatMap(membersOf).filter(runsCode))
      byAssertion.set(written, await runAssertion(written, turn));
  }
  return results;
}

export function runsJavascript(step: Step): boolean {
  return step.kind === 'user' && (step.expect?.answer ?? []).some(runsCode);
}

async function runAssertion(written: Assertion, turn: AnsweredTurn): Promise<AssertionResult> {
  const { text, isJson } = turn.answer;
  let output = isJson ? parseJson(text) : text;
  const context = contextOf(turn, written, output);
  for (const code of written.transform ?? []) {
    const outcome = await runCode(code, output, context, `suit the \`transform\` ${nameOf(code)}`);
    if (!('returned' in outcome)) return outcome;
    output = outcome.returned;
    if (output === undefined)
      return { error: 'its `transform` returned nothing', fix: 'Have it return the text to check.' };
  }
  const assertion = resolveAssertion(written);
  const result = HANDLERS[assertion.type]?.(assertion, asText(output), turn);
  if (result) return result;
  const should = `satisfy ${nameOf(assertion.text)}`;
  const outcome = await runCode(assertion.text, output, context, should);
  return 'returned' in outcome
    ? interpret(outcome.returned, assertion, should, isFromPromptfoo(turn.timeline))
    : outcome;
}

function nameOf(code: string): string {
  return code.startsWith(FILE) ? path.basename(code) : show(code);
}

/** What the code returned, or else the assertion's result. */
async function runCode(
  code: string,
  output: unknown,
  context: JsonObject,
  should: string,
): Promise<{ returned: unknown } | AssertionResult> {
  const run = load(code);
  if (typeof run === 'string')
    return {
      error: `its code can't be loaded: ${run}`,
      fix: "Check the file's path, its export and its syntax.",
    };
  const outcome = callWithin(BUSY_LIMIT_MS, (): Outcome => {
    try {
      return { returned: run(output, context) };
    } catch (error) {
      return { threw: error };
    }
  });
  if (!outcome) return { error: `its code did not finish in ${seconds(BUSY_LIMIT_MS)}`, fix: FIX };
  if ('returned' in outcome) {
    const settled = Promise.resolve(outcome.returned).then(
      (returned) => ({ returned }),
      (error: unknown) => ({ error: `its promise was rejected with ${show(firstLineOf(error))}`, fix: FIX }),
    );
    const late = { error: `its promise did not settle in ${seconds(PROMISE_LIMIT_MS)}`, fix: FIX };
    return (await within(PROMISE_LIMIT_MS, settled)) ?? late;
  }
  const threw = `the code threw ${show(firstLineOf(outcome.threw))}`;
  // Most errors come from an answer of the wrong shape, but a ReferenceError is always a bug in the code.
  return outcome.threw instanceof ReferenceError
    ? { error: threw, fix: FIX }
    : { holds: 'never', should, seen: `${threw} on ${show(output)}` };
}

function load(code: string): AssertionCode | string {
  try {
    return code.startsWith(FILE) ? exported(code.slice(FILE.length)) : compileAssertion(code);
  } catch (error) {
    return firstLineOf(error);
  }
}

/** `require` loads ES modules too in every version of Node.js that Stopline runs on. */
function exported(target: string): AssertionCode | string {
  const [, file = target, name] = /^(.*\.[cm]?js):([\w$]+)$/s.exec(target) ?? [];
  const module: unknown = createRequire(import.meta.url)(path.resolve(file));
  const found = name === undefined && !isObject(module) ? module : (module as JsonObject)[name ?? 'default'];
  if (typeof found === 'function') return found as AssertionCode;
  return `${path.basename(file)} exports no function ${name === undefined ? 'by default' : `\`${name}\``}`;
}

/** A copy, so that the code can't change the trace. */
function contextOf({ timeline, step }: AnsweredTurn, { config }: Assertion, output: unknown): JsonObject {
  const calls = step.calls.map((call) => ({
    tool: call.event.tool,
    args: call.event.input,
    result: resultDataOf(call),
  }));
  const { vars = {}, wholePrompt } = timeline.scenario ?? {};
  return structuredClone({
    vars,
    prompt: wholePrompt ?? userMessageOf(step)?.text,
    config,
    // These two are promptfoo's.
    test: { vars },
    providerResponse: { output },
    calls,
    results: calls.map(({ result }) => result),
  });
}

function interpret(
  returned: unknown,
  { threshold }: ResolvedAssertion,
  should: string,
  isPromptfoo: boolean,
): AssertionResult {
  if (typeof returned === 'boolean') return { holds: returned, should };
  if (typeof returned === 'number' && !Number.isNaN(returned)) {
    const holds = threshold === undefined ? returned > 0 : returned >= threshold;
    const goal = threshold === undefined ? should : `${should} with a score of at least ${threshold}`;
    return { holds, should: goal, seen: `scored ${returned}`, score: returned };
  }
  const { pass, score, reason } = isObject(returned) ? returned : ({} as JsonObject);
  if (typeof pass !== 'boolean') return { error: `its code returned ${kindOf(returned)}`, fix: FIX };
  // promptfoo takes the code's `pass` as final.
  const enough = isPromptfoo || threshold === undefined || typeof score !== 'number' || score >= threshold;
  const seen = typeof reason === 'string' ? `the code says ${show(reason, 240)}` : undefined;
  return {
    holds: pass && enough,
    should,
    seen,
    score: typeof score === 'number' && Number.isFinite(score) ? score : undefined,
  };
}

function kindOf(value: unknown): string {
  if (value === undefined || value === null || typeof value === 'number') return String(value);
  return typeof value === 'object' ? 'an object with no boolean `pass`' : `a ${typeof value}`;
}
