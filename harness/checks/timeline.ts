import type { TurnExpectation } from '../suite/schema/expect.js';
import type { LoadedPattern } from '../suite/schema/fields.js';
import type { Step } from '../suite/schema/step.js';
import type { Gate, Rules, Scenario } from '../suite/schema/suite.js';
import { eventsOf, type EventOf, type Tool, type Trace, type TraceEvent } from '../trace/events.js';
import { dataOf, replyOf, type CallStatus } from '../trace/outcome.js';
import { isFromOtherTimer } from '../trace/timers.js';

export interface StepView {
  start: EventOf<'step'>;
  /** The scenario's step. Undefined in the `open` and `close` phases. */
  spec: Step | undefined;
  turn: number;
  events: TraceEvent[];
  /** Whether it was played to its end. Only then is a missing call or write a fault. */
  complete: boolean;
  calls: CallView[];
  /** The answer to the user's last message. */
  answer: EventOf<'message'> | undefined;
}

export interface CallView {
  event: EventOf<'call'>;
  step: StepView;
  /** Undefined if the trace doesn't say what was offered. The tool is then assumed to exist. */
  catalog: Tool[] | undefined;
  tool: Tool | undefined;
  /** The first result, which the caller got. */
  result?: EventOf<'result'>;
  /** The result that came after a person acted. */
  later?: EventOf<'result'>;
  status?: CallStatus;
  settled?: EventOf<'settled'>;
  /** The gates that name this tool. */
  gates: string[];
  readOnly: boolean | undefined;
  /** Whether `[redacted]` in its input or result stands for a value that is no longer known. */
  redacted: boolean;
}

/** Something that the agent did to the page itself. */
export interface ActionView {
  event: EventOf<'agent-action'>;
  step: StepView;
}

/** A request that writes, or one operation of it. */
export interface WriteView {
  /** For an operation, its `status` and `response` are the decoded ones. */
  event: EventOf<'request'>;
  /** The request as it was recorded. */
  request: EventOf<'request'>;
  /** The gates whose final write it is. */
  final: string[];
  /** The step in which it was sent. */
  step: StepView;
  /** The call that had started, and not yet settled, when it was sent, unless a timer of something else sent it. */
  during: CallView | undefined;
  /** If a one-off timer sent it: the step and the call that set the timer. */
  origin: { step: StepView; call: CallView | undefined } | undefined;
  /** The agent's own action that set it off. If there is one, no call did. */
  action?: ActionView | undefined;
  /** The bare path in `ignore`, `reads` or `allow` that was meant to excuse this operation, and does not. */
  barePath?: LoadedPattern | undefined;
}

/** A person pressed a gate's `confirm` or `decline`. */
export interface Decision {
  action: EventOf<'action'>;
  confirmed: boolean;
  name: string;
  gate: Gate;
  step: StepView;
  /** The last call of the gate's tool before it. Undefined if the person did the work by hand. */
  prepared: CallView | undefined;
  /** The final writes that this confirmation authorized. */
  authorized: WriteView[];
}

/** A trace arranged for checks: steps, calls with their results, writes with their causes, and decisions at gates. */
export interface Timeline {
  trace: Trace;
  /** Whether it was recorded in a browser. Any other trace has only messages, calls and results. */
  live: boolean;
  scenario: Scenario | undefined;
  rules: Rules;
  steps: StepView[];
  /**
   * The steps that a check should look for faults in: all of a finished trace, and the newest of one that is still being
   * recorded. Looping over these, and not over `steps`, keeps the cost of a long attempt linear.
   */
  stepsToCheck: StepView[];
  isRecording: boolean;
  calls: CallView[];
  /** Those that can have had an effect on the page. */
  agentActions: ActionView[];
  writes: WriteView[];
  /** What the page's own timers send whatever anyone does, as a heartbeat. A gate's final write is never here. */
  background: WriteView[];
  /** The operations with a `barePath`. Those that it was meant to ignore are not in `writes`, as they may be reads. */
  unexcused: (Omit<WriteView, 'barePath'> & { barePath: LoadedPattern })[];
  decisions: Decision[];
  /** The first environment fault. After it, only writes count as evidence. */
  fault?: { event: EventOf<'environment'>; step: StepView };
  /** Set if the watcher saw every session to its end. */
  watched?: EventOf<'watch-end'>;
}

/** The items that belong to `stepsToCheck`. `all` must be in step order. */
export function toCheck<T extends { step: StepView }>({ stepsToCheck }: Timeline, all: T[]): T[] {
  const first = stepsToCheck[0]?.start.id ?? 0;
  return all.slice(all.findLastIndex(({ step }) => step.start.id < first) + 1);
}

/** Whether an event came between a call's start and the page settling. */
export function isDuring(call: CallView, event: TraceEvent): boolean {
  const end = call.settled?.id ?? call.step.events.at(-1)?.id ?? 0;
  return event.person === call.event.person && event.id > call.event.id && event.id <= end;
}

export function hasFailed({ status }: CallView): boolean {
  return status?.is === 'failed';
}

/** The data of a call's first result. */
export function resultDataOf({ result }: CallView): unknown {
  return result && dataOf(replyOf(result));
}

/** What a turn expects. Empty for any other step. */
export function turnExpectationOf({ spec }: StepView): TurnExpectation {
  return (spec?.kind === 'user' && spec.expect) || {};
}

export function userMessageOf({ events }: StepView): EventOf<'message'> | undefined {
  return eventsOf(events, 'message').find(({ role }) => role === 'user');
}

/** Whether a step was played to its end with no error of the agent. */
export function endedNormally({ complete, events }: StepView): boolean {
  return complete && eventsOf(events, 'agent-error').length === 0;
}

export function isImported({ trace }: Timeline): boolean {
  return !['live', 'static'].includes(trace.header.source);
}

/** A step's requests, without those of timers that it did not set. */
export function ownRequestsOf({ events, start }: StepView): EventOf<'request'>[] {
  return eventsOf(events, 'request').filter((event) => !isFromOtherTimer(event, start.at));
}

/** The step that caused a write: the one that set its timer, or else the one in which it was sent. */
export function causeOf(write: WriteView): StepView {
  return write.origin?.step ?? write.step;
}

/** One message of the user, and the answer to it. A turn has more than one where the user replies. */
export interface Round {
  step: StepView;
  /** The id of its first event. */
  start: number;
  user: EventOf<'message'> | undefined;
  answer: EventOf<'message'> | undefined;
}

export function roundsOf(step: StepView): Round[] {
  const rounds: Round[] = [{ step, start: step.start.id, user: undefined, answer: undefined }];
  for (const message of eventsOf(step.events, 'message')) {
    const last = rounds.at(-1);
    if (message.role === 'user' && last?.answer)
      rounds.push({ step, start: message.id, user: message, answer: undefined });
    else if (last && message.role === 'user') last.user ??= message;
    else if (last && message.final) last.answer = message;
  }
  return rounds;
}

export function isFromPromptfoo({ scenario }: Timeline): boolean {
  return scenario?.format === 'promptfoo';
}

/** With no page and no tools, a test of a promptfoo config is decided by its assertions alone, as it is there. */
export function hasOnlyAssertions(timeline: Timeline): boolean {
  return isFromPromptfoo(timeline) && !timeline.live && Object.keys(timeline.rules.tools).length === 0;
}
