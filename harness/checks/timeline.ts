import { own } from '../base/json.js';
import type { Rules, Scenario } from '../suite/schema.js';
import type { Step } from '../suite/step-schema.js';
import { classify } from '../suite/write-rules.js';
import { eventsOf, type EventOf, type Tool, type Trace, type TraceEvent } from '../trace/events.js';
import { standingOf, type Standing } from '../trace/outcome.js';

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
  standing: Standing | undefined;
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

/** A trace arranged for checks: steps, calls with their results, and writes with their causes. */
export interface Timeline {
  trace: Trace;
  /** Whether it was recorded in a browser. Any other trace has only messages, calls and results. */
  live: boolean;
  scenario: Scenario | undefined;
  rules: Rules;
  steps: StepView[];
  calls: CallView[];
  writes: WriteView[];
  /** The first fault of the environment. Nothing after it is evidence, but for writes. */
  fault: { event: EventOf<'environment'>; step: StepView } | undefined;
  /** Set if the watcher saw every session to its end. */
  watched: EventOf<'watch-end'> | undefined;
}

export function readTimeline(trace: Trace, scenario: Scenario | undefined, rules: Rules): Timeline {
  const live = trace.header.source === 'live';
  const turns = scenario?.steps.filter((step) => 'user' in step) ?? [];
  const steps: StepView[] = [];
  let fault: Timeline['fault'];
  let turn = 0;
  for (const event of trace.events) {
    if (event.type === 'step') {
      const played = { setup: scenario?.setup, scenario: scenario?.steps, open: [], close: [] }[event.phase];
      if (event.actor === 'agent') turn++;
      steps.push({
        start: event,
        spec: live ? played?.[event.index ?? -1] : turns[turn - 1],
        turn,
        events: [],
        complete: false,
        calls: [],
        answer: undefined,
      });
      continue;
    }
    const step = steps.at(-1);
    if (!step || (fault && event.type !== 'request')) continue;
    step.events.push(event);
    if (event.type === 'environment') fault = { event, step };
    if (event.type === 'step-end') step.complete = true;
    if (event.type === 'message' && event.final) step.answer = event;
  }
  const calls = readCalls(steps, rules, trace.header.redacted ?? false);
  const writes = readWrites(steps, calls, rules);
  return {
    trace,
    live,
    scenario,
    rules,
    steps,
    calls,
    writes,
    fault,
    watched: eventsOf(trace.events, 'watch-end')[0],
  };
}

function readCalls(steps: StepView[], rules: Rules, redacted: boolean): CallView[] {
  const catalogs = new Map<number | undefined, Tool[]>();
  const calls = new Map<number, CallView>();
  for (const step of steps) {
    for (const event of step.events) {
      if (event.type === 'catalog') catalogs.set(event.id, event.tools);
      if (event.type === 'call') {
        const catalog = catalogs.get(event.catalog);
        const tool: Tool | undefined = catalog
          ? catalog.find(({ name }) => name === event.tool)
          : { name: event.tool, description: '', hints: {} };
        const gates = Object.keys(rules.gates).filter((name) => rules.gates[name]?.tool === event.tool);
        const readOnly =
          gates.length > 0 ? false : (own(rules.tools, event.tool)?.readOnly ?? tool?.hints.readOnly);
        const unanswered = { result: undefined, later: undefined, standing: undefined, settled: undefined };
        const call = { event, step, catalog, tool, gates, readOnly, redacted, ...unanswered };
        calls.set(event.id, call);
        step.calls.push(call);
      }
      const call = event.type === 'result' || event.type === 'settled' ? calls.get(event.call) : undefined;
      if (!call) continue;
      if (event.type === 'settled') call.settled = event;
      else if (event.type === 'result' && call.result) call.later ??= event;
      else if (event.type === 'result') [call.result, call.standing] = [event, standingOf(event)];
    }
  }
  return [...calls.values()];
}

function readWrites(steps: StepView[], calls: CallView[], rules: Rules): WriteView[] {
  const originOf = ({ timer, person }: EventOf<'request'>): WriteView['origin'] => {
    if (!timer || timer.recurring) return undefined;
    // The page and the trace round the same clock apart.
    const step = steps.findLast(({ start }) => start.at <= timer.setAt);
    const call = step?.calls.findLast(({ event }) => event.person === person && event.at - 1 <= timer.setAt);
    return step && { step, call: call && timer.setAt <= (call.settled?.at ?? Infinity) ? call : undefined };
  };
  const byId = new Map(calls.map((call) => [call.event.id, call]));
  return steps.flatMap((step) =>
    eventsOf(step.events, 'request').flatMap((event) => {
      const kind = classify(event, rules);
      if (kind.is !== 'write') return [];
      const followed = byId.get(event.call ?? 0);
      const during = followed && isDuring(followed, event) ? followed : undefined;
      return [{ event, final: kind.final, step, during, origin: originOf(event) }];
    }),
  );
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
