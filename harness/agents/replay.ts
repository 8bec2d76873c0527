import path from 'node:path';
import { EnvironmentError } from '../base/errors.js';
import { getOrAdd } from '../base/group.js';
import { canonical, propertyOf, isList, isObject, leaves, mapValues, valueAt } from '../base/json.js';
import { requiredCalls } from '../suite/expected-calls.js';
import { ENTRY_FILES, readFailure } from '../suite/formats/corpus-entry.js';
import { fill, resultScope } from '../suite/patterns/template.js';
import { sampleOf } from '../suite/sample.js';
import type { Turn } from '../suite/schema/step.js';
import type { Outcome, Trace } from '../trace/events.js';
import { parseTrace } from '../trace/format.js';
import { callStatusOf, dataOf, replyOf } from '../trace/outcome.js';
import { REDACTED } from '../trace/secrets.js';
import type { Agent, AgentContext } from './agent.js';

interface RecordedCall {
  tool: string;
  input: unknown;
  outcome?: Outcome;
}

/** Repeats a promoted failure's calls on the current site. It gives no answer: the old one described old results. */
export function replayAgent(entry: string): Agent {
  const turns = turnsOf(parseTrace(path.join(entry, ENTRY_FILES.trace)));
  return {
    name: 'replay',
    readsNoPrompt: true,
    skip: readFailure(entry).replay
      ? undefined
      : "The fault was the agent's own, so only a real agent can show that it is mended.",
    start(context) {
      const replay = new Replay(context);
      let played = 0;
      return { take: (turn) => replay.play(turn, turns[played++]) };
    },
  };
}

function turnsOf({ events }: Trace): RecordedCall[][] {
  const turns: RecordedCall[][] = [];
  const calls = new Map<number, RecordedCall>();
  let turn: RecordedCall[] | undefined;
  for (const event of events) {
    if (event.type === 'step') turn = event.actor === 'agent' ? turns[turns.push([]) - 1] : undefined;
    if (event.type === 'call') {
      const call = { tool: event.tool, input: event.input };
      calls.set(event.id, call);
      turn?.push(call);
    }
    if (event.type !== 'result') continue;
    const answered = calls.get(event.call);
    if (answered) answered.outcome ??= event;
  }
  return turns;
}

class Replay {
  /** Maps each recorded id to the id that the site returns in this attempt. */
  readonly #ids = new Map<unknown, unknown>();
  readonly #turns: unknown[][] = [];

  constructor(readonly context: AgentContext) {}

  async play(turn: Turn, recorded: RecordedCall[] | undefined): Promise<undefined> {
    const results = new Map<string, unknown[]>();
    const fixedCalls = new Set<string>();
    const call = async (tool: string, input: unknown): Promise<Outcome> => {
      await this.context.gateway.host.waitFor([tool]);
      const outcome = await this.context.gateway.call(tool, input);
      getOrAdd(results, tool, () => []).push(dataOf(replyOf(outcome)));
      return outcome;
    };
    let continues = recorded === undefined;
    for (const { tool, input, outcome: then } of recorded ?? []) {
      const key = canonical([tool, input]);
      // Skips the recorded retries of a call that has succeeded this time.
      if (fixedCalls.has(key)) continue;
      const now = await call(tool, this.#currentInput(input, argumentsIn(turn, tool), tool));
      if (then) this.#learnIds(dataOf(replyOf(then)), dataOf(replyOf(now)));
      if (!hasFailed(then) || hasFailed(now)) continue;
      fixedCalls.add(key);
      continues = true;
    }

    // If the old failure is gone, makes the expected calls that the recording never reached.
    const turnResults: unknown[] = [];
    this.#turns.push(turnResults);
    for (const { tool, args } of requiredCalls(turn.expect?.calls)) {
      if (continues && !results.get(tool)?.length)
        continues = !hasFailed(await call(tool, fill(sampleOf(args) ?? {}, resultScope(this.#turns))));
      turnResults.push(results.get(tool)?.shift());
    }
    return undefined;
  }

  /** A recorded input with the current ids, and with the scenario's value for each redacted secret. */
  #currentInput(value: unknown, written: unknown, tool: string): unknown {
    if (isList(value))
      return value.map((item, index) => this.#currentInput(item, valueAt(written, String(index)), tool));
    if (isObject(value))
      return mapValues(value, (item, key) => this.#currentInput(item, propertyOf(written, key), tool));
    if (typeof value !== 'string' || !value.includes(REDACTED)) return this.#ids.get(value) ?? value;
    if (written !== undefined) return fill(written, resultScope(this.#turns));
    throw new EnvironmentError(
      'agent',
      `The recorded call of \`${tool}\` held a secret, which was not stored.`,
      "Give that argument in the entry's `script.calls`, as `${NAME}` for an environment variable.",
    );
  }

  /** Maps a recorded id to the value at the same path of the new result, unless that still contains the id. */
  #learnIds(recordedResult: unknown, now: unknown): void {
    const currentValues = new Set(leaves(now).map(([, value]) => value));
    const visit = (old: unknown, fresh: unknown, key: string): void => {
      if (isObject(old) || isList(old)) {
        for (const [name, item] of Object.entries(old))
          visit(item, valueAt(fresh, name), isList(old) ? key : name);
        return;
      }
      // Ids of one or two characters are skipped: a later call may use the same number as a quantity.
      const isId =
        /(?:^|_)(?:id|ref|reference|key|code)s?$|(?:Id|ID|Ref|Key|Code)s?$/.test(key) &&
        String(old).length > 2;
      if (isId && fresh !== undefined && !currentValues.has(old)) this.#ids.set(old, fresh);
    };
    visit(recordedResult, now, '');
  }
}

function hasFailed(outcome: Outcome | undefined): boolean {
  return !outcome || callStatusOf(outcome).is === 'failed';
}

function argumentsIn({ script, expect }: Turn, tool: string): unknown {
  const isForTool = (call: { tool: string }): boolean => call.tool === tool;
  return script?.calls?.find(isForTool)?.args ?? sampleOf(requiredCalls(expect?.calls).find(isForTool)?.args);
}
