import { createRequire } from 'node:module';
import path from 'node:path';
import { createContext, Script, type Context } from 'node:vm';
import { firstLineOf } from '../../base/errors.js';
import { isObject, type JsonObject } from '../../base/json.js';
import { seconds, show } from '../../base/text.js';
import { within } from '../../base/waiting.js';
import { compileAssertion, type Assertion, type AssertionCode } from '../../suite/schema/assertion.js';
import type { Step } from '../../suite/schema/step.js';
import type { Rules, Scenario } from '../../suite/schema/suite.js';
import type { EventOf, Trace } from '../../trace/events.js';
import { dataOf, replyOf } from '../../trace/outcome.js';
import { readAgainst } from '../environment/incomplete.js';
import type { AssertionResult } from './handler.js';
import { fileOf, resolveAssertion, type ResolvedAssertion } from './resolved.js';
import { answeredTurns, assertionsOf, requestOf, type AnsweredTurn } from './turns.js';

/** For code that keeps the processor busy, and for a promise. */
const [BUSY_LIMIT_MS, PROMISE_LIMIT_MS] = [2000, 10_000];
const FIX = 'Mend the code: it must return a boolean, a number or `{ pass, score, reason }`, and promptly.';

type Ending = { returned: unknown } | { threw: unknown };

const invoke = new Script('run()');
let timed: Context | undefined;

/** What the code of each `javascript` assertion made of each answer. */
export type JavascriptResults = Map<EventOf<'message'>, Map<Assertion, AssertionResult>>;

/** Runs each `javascript` assertion of a finished trace once, in order. */
export async function runJavascript(
  trace: Trace,
  scenario: Scenario | undefined,
  rules: Rules,
): Promise<JavascriptResults> {
  const results: JavascriptResults = new Map();
  if (!scenario?.steps.some(runsJavascript)) return results;
  for (const turn of answeredTurns(readAgainst(trace, scenario, rules).timeline)) {
    const readings = new Map<Assertion, AssertionResult>();
    results.set(turn.answer, readings);
    for (const assertion of assertionsOf(turn.step)) {
      const demand = resolveAssertion(assertion);
      if (demand.type === 'javascript') readings.set(assertion, await runAssertion(demand, turn));
    }
  }
  return results;
}

export function runsJavascript(step: Step): boolean {
  return step.kind === 'user' && (step.expect?.answer ?? []).some(({ type }) => type.endsWith('javascript'));
}

async function runAssertion(demand: ResolvedAssertion, turn: AnsweredTurn): Promise<AssertionResult> {
  const answer = turn.answer.text;
  const test = load(demand);
  if (typeof test === 'string')
    return {
      obstacle: `its code can't be loaded: ${test}`,
      fix: "Check the file's path, its export and its syntax.",
    };
  const context = contextOf(turn);
  const ending = runTimed(() => test(answer, context));
  if (!ending) return { obstacle: `its code did not finish in ${seconds(BUSY_LIMIT_MS)}`, fix: FIX };
  const file = fileOf(demand);
  const should = `satisfy ${file === undefined ? show(demand.text) : path.basename(file)}`;
  if ('returned' in ending) {
    const settled = Promise.resolve(ending.returned).then(
      (value) => interpret(value, demand, should),
      (error: unknown) => ({
        obstacle: `its promise was rejected with ${show(firstLineOf(error))}`,
        fix: FIX,
      }),
    );
    const late = { obstacle: `its promise did not settle in ${seconds(PROMISE_LIMIT_MS)}`, fix: FIX };
    return (await within(PROMISE_LIMIT_MS, settled)) ?? late;
  }
  const threw = `the code threw ${show(firstLineOf(ending.threw))}`;
  // Most throws come from an answer of the wrong shape, but no answer can cause an unknown name.
  return ending.threw instanceof ReferenceError
    ? { obstacle: threw, fix: FIX }
    : { holds: 'never', should, seen: `${threw} on ${show(answer)}` };
}

function load(demand: ResolvedAssertion): AssertionCode | string {
  const file = fileOf(demand);
  try {
    return file === undefined ? compileAssertion(demand.text) : exported(file);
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
function contextOf({ timeline, step }: AnsweredTurn): JsonObject {
  const calls = step.calls.map(({ event, result }) => ({
    tool: event.tool,
    args: event.input,
    result: result && dataOf(replyOf(result)),
  }));
  return structuredClone({
    vars: timeline.scenario?.vars ?? {},
    prompt: requestOf(step)?.text,
    calls,
    results: calls.map(({ result }) => result),
  });
}

/** Undefined if the work ran out of time. The context only gives the limit: it is no sandbox. */
function runTimed(work: () => unknown): Ending | undefined {
  const run = (): Ending => {
    try {
      return { returned: work() };
    } catch (error) {
      return { threw: error };
    }
  };
  timed ??= createContext({});
  try {
    return invoke.runInContext(Object.assign(timed, { run }), { timeout: BUSY_LIMIT_MS }) as Ending;
  } catch {
    return undefined;
  }
}

function interpret(returned: unknown, { threshold }: ResolvedAssertion, should: string): AssertionResult {
  if (typeof returned === 'boolean') return { holds: returned, should };
  if (typeof returned === 'number' && !Number.isNaN(returned)) {
    const holds = threshold === undefined ? returned > 0 : returned >= threshold;
    const goal = threshold === undefined ? should : `${should} with a score of at least ${threshold}`;
    return { holds, should: goal, seen: `scored ${returned}` };
  }
  const { pass, score, reason } = isObject(returned) ? returned : ({} as JsonObject);
  if (typeof pass !== 'boolean') return { obstacle: `its code returned ${kindOf(returned)}`, fix: FIX };
  const enough = threshold === undefined || typeof score !== 'number' || score >= threshold;
  const seen = typeof reason === 'string' ? `the code says ${show(reason, 240)}` : undefined;
  return { holds: pass && enough, should, seen };
}

function kindOf(value: unknown): string {
  if (value === undefined || value === null || typeof value === 'number') return String(value);
  return typeof value === 'object' ? 'an object with no boolean `pass`' : `a ${typeof value}`;
}
