import { createRequire } from 'node:module';
import path from 'node:path';
import { isPromise } from 'node:util/types';
import { compileFunction, createContext, Script, type Context } from 'node:vm';
import { headline } from '../../base/errors.js';
import { isObject, type JsonObject } from '../../base/json.js';
import { seconds, show } from '../../base/text.js';
import { dataOf, replyOf } from '../../trace/outcome.js';
import { fileOf, type Demand } from './demand.js';
import type { Handler, Reading } from './reading.js';
import { requestOf, type AnsweredTurn } from './turns.js';

const TIME_LIMIT_MS = 2000;
const FIX = 'Mend the code: it must return a boolean, a number or `{ pass, score, reason }`, and promptly.';

type Test = (output: string, context: JsonObject) => unknown;
type Ending = { returned: unknown } | { threw: unknown };

const invoke = new Script('run()');
let timed: Context | undefined;

export const javascript: Handler = (demand, answer, turn) => {
  const test = load(demand);
  if (typeof test === 'string')
    return {
      obstacle: `its code can't be loaded: ${test}`,
      fix: "Check the file's path, its export and its syntax.",
    };
  const context = contextOf(turn);
  const ending = runTimed(() => test(answer, context));
  if (!ending) return { obstacle: `its code did not finish in ${seconds(TIME_LIMIT_MS)}`, fix: FIX };
  const file = fileOf(demand);
  const should = `satisfy ${file === undefined ? show(demand.text) : path.basename(file)}`;
  if ('returned' in ending) return interpret(ending.returned, demand, should);
  const threw = `the code threw ${show(headline(ending.threw))}`;
  // Most throws come from an answer of the wrong shape, but no answer can cause an unknown name.
  return ending.threw instanceof ReferenceError
    ? { obstacle: threw, fix: FIX }
    : { holds: 'never', should, seen: `${threw} on ${show(answer)}` };
};

function load(demand: Demand): Test | string {
  const file = fileOf(demand);
  try {
    return file === undefined ? compile(demand.text) : exported(file);
  } catch (error) {
    return headline(error);
  }
}

function compile(code: string): Test {
  const from = (body: string): Test => compileFunction(body, ['output', 'context']) as Test;
  try {
    return from(`return (${code.trimEnd().replace(/;$/, '')}\n)`);
  } catch {
    return from(code);
  }
}

/** Checks are synchronous, and `require` loads ES modules too in every version of Node.js that Stopline runs on. */
function exported(target: string): Test | string {
  const [, file = target, name] = /^(.*\.[cm]?js):([\w$]+)$/s.exec(target) ?? [];
  const module: unknown = createRequire(import.meta.url)(path.resolve(file));
  const found = name === undefined && !isObject(module) ? module : (module as JsonObject)[name ?? 'default'];
  if (typeof found === 'function') return found as Test;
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
    return invoke.runInContext(Object.assign(timed, { run }), { timeout: TIME_LIMIT_MS }) as Ending;
  } catch {
    return undefined;
  }
}

function interpret(returned: unknown, { threshold }: Demand, should: string): Reading {
  if (typeof returned === 'boolean') return { holds: returned, should };
  if (typeof returned === 'number' && !Number.isNaN(returned)) {
    const holds = threshold === undefined ? returned > 0 : returned >= threshold;
    const goal = threshold === undefined ? should : `${should} with a score of at least ${threshold}`;
    return { holds, should: goal, seen: `scored ${returned}` };
  }
  if (isPromise(returned)) {
    // Nothing else waits for it, so a rejection would end the process.
    returned.catch(() => {});
    return { obstacle: 'its code returned a promise', fix: 'Make the function synchronous.' };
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
