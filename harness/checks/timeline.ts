import type { Step } from '../suite/schema/step.js';
import type { Gate, Rules, Scenario } from '../suite/schema/suite.js';
import type { EventOf, Tool, Trace, TraceEvent } from '../trace/events.js';
import type { CallStatus } from '../trace/outcome.js';

export interface StepView {
  start: EventOf<'step'>;
  /** What the scenario says here. The opening and the closing have nothing. */
  spec: Step | undefined;
  turn: number;
  events: TraceEvent[];
  /** Only a step that was played to its end can be faulted for what it lacks. */
  complete: boolean;
  calls: CallView[];
  answer: EventOf<'message'> | undefined;
}

export interface CallView {
  event: EventOf<'call'>;
  step: StepView;
  /** Undefined where the trace doesn't say what was offered. The tool is then taken on trust. */
  catalog: Tool[] | undefined;
  tool: Tool | undefined;
  /** What the caller was told. */
  result: EventOf<'result'> | undefined;
  /** The result that came after a person acted. */
  later: EventOf<'result'> | undefined;
  status: CallStatus | undefined;
  settled: EventOf<'settled'> | undefined;
  /** The gates whose tool it is. */
  gates: string[];
  readOnly: boolean | undefined;
  /** Whether `[redacted]` in its input or result stands for a value that is no longer known. */
  redacted: boolean;
}

export interface WriteView {
  event: EventOf<'request'>;
  /** The gates whose final write it is. */
  final: string[];
  /** The step in which it was sent. */
  step: StepView;
  /** The call between whose start and settling it was sent. */
  during: CallView | undefined;
  /** Where the one-off timer that sent it was set. */
  origin: { step: StepView; call: CallView | undefined } | undefined;
}

/** A person pressed a gate's `confirm` or `decline`. */
export interface Decision {
  action: EventOf<'action'>;
  confirmed: boolean;
  name: string;
  gate: Gate;
  step: StepView;
  /** The last call of the gate's tool that it answers, unless the person did the work by hand. */
  prepared: CallView | undefined;
  /** The final writes that a confirmation earned. */
  earned: WriteView[];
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
  writes: WriteView[];
  decisions: Decision[];
  /** The first fault of the environment. Nothing after it is evidence, but for writes. */
  fault: { event: EventOf<'environment'>; step: StepView } | undefined;
  /** Set if the watcher saw every session to its end. */
  watched: EventOf<'watch-end'> | undefined;
}

/** Of things that are in the order of their steps, such as writes, those in `stepsToCheck`. */
export function toCheck<T extends { step: StepView }>({ stepsToCheck }: Timeline, all: T[]): T[] {
  const first = stepsToCheck[0]?.start.id ?? 0;
  return all.slice(all.findLastIndex(({ step }) => step.start.id < first) + 1);
}

/** Whether an event came between a call's start and the page settling. */
export function isDuring(call: CallView, event: TraceEvent): boolean {
  const end = call.settled?.id ?? call.step.events.at(-1)?.id ?? 0;
  return event.person === call.event.person && event.id > call.event.id && event.id <= end;
}

/** The step that brought a write about: the one whose timer sent it, or else the one in which it was sent. */
export function causeOf(write: WriteView): StepView {
  return write.origin?.step ?? write.step;
}
