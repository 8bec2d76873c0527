import { ownValue, type JsonObject } from '../base/json.js';
import { operationOf, splitRequest } from '../suite/patterns/request-pattern.js';
import { classify } from '../suite/patterns/write-rules.js';
import type { Step } from '../suite/schema/step.js';
import type { Rules, Scenario } from '../suite/schema/suite.js';
import { withSavedValues } from '../suite/steps.js';
import { eventsOf, type EventOf, type Tool, type Trace, type TraceEvent } from '../trace/events.js';
import { callStatusOf } from '../trace/outcome.js';
import { isFromOtherTimer } from '../trace/timers.js';
import { actionBehind, hasEffect } from './driving/actions.js';
import { barePathFor } from './gates/bare-paths.js';
import { updateDecisions } from './gates/decisions.js';
import { isBackground } from './page/background.js';
import {
  isDuring,
  toCheck,
  type CallView,
  type StepView,
  type Timeline,
  type WriteView,
} from './timeline.js';

export function readTimeline(trace: Trace, scenario: Scenario | undefined, rules: Rules): Timeline {
  return { ...new TimelineReader(trace, scenario, rules).update(), isRecording: false };
}

/** Keeps one timeline up to date while its trace grows. */
export class TimelineReader {
  readonly #timeline: Timeline;
  readonly #turns: Step[];
  readonly #catalogs = new Map<number | undefined, Tool[]>();
  readonly #calls = new Map<number, CallView>();
  readonly #saved: JsonObject = {};
  #eventsRead = 0;

  constructor(trace: Trace, scenario: Scenario | undefined, rules: Rules) {
    const live = trace.header.source === 'live';
    const lists = {
      steps: [],
      stepsToCheck: [],
      calls: [],
      agentActions: [],
      writes: [],
      background: [],
      unexcused: [],
      decisions: [],
    };
    this.#timeline = { trace, live, scenario, rules, isRecording: true, ...lists };
    this.#turns = scenario?.steps.filter((step) => step.kind === 'user') ?? [];
  }

  update(): Timeline {
    const timeline = this.#timeline;
    const { trace, steps, writes } = timeline;
    // Reads the previous last step again: it may have new events, and its requests may have replies.
    const from = Math.max(0, steps.length - 1);
    for (const event of trace.events.slice(this.#eventsRead)) this.#read(event);
    this.#eventsRead = trace.events.length;
    timeline.stepsToCheck = steps.slice(from);
    for (const list of [writes, timeline.background, timeline.unexcused])
      list.length -= toCheck<WriteView>(timeline, list).length;
    for (const step of timeline.stepsToCheck)
      for (const event of eventsOf(step.events, 'request')) this.#readWrite(event, step);
    updateDecisions(timeline);
    return timeline;
  }

  #read(event: TraceEvent): void {
    const timeline = this.#timeline;
    const { steps, live, scenario } = timeline;
    const step = steps.at(-1);
    if (event.type === 'watch-end') timeline.watched ??= event;
    if (event.type === 'step') {
      const played = { setup: scenario?.setup, scenario: scenario?.steps, open: [], close: [] }[event.phase];
      const turn = (step?.turn ?? 0) + (event.actor === 'agent' ? 1 : 0);
      const written = live ? played?.[event.index ?? -1] : this.#turns[turn - 1];
      const hasNoTools = event.actor === 'agent' && timeline.trace.header.browser === 'only';
      const spec = written && withSavedValues(hasNoTools ? withoutTools(written) : written, this.#saved);
      steps.push({ start: event, spec, turn, events: [], complete: false, calls: [], answer: undefined });
      return;
    }
    if (!step || (timeline.fault && event.type !== 'request' && event.type !== 'agent-action')) return;
    step.events.push(event);
    if (event.type === 'agent-action' && hasEffect(event)) timeline.agentActions.push({ event, step });
    if (event.type === 'environment') timeline.fault = { event, step };
    if (event.type === 'step-end') step.complete = true;
    if (event.type === 'message' && event.final) step.answer = event;
    if (event.type === 'message' && event.role === 'user') step.answer = undefined;
    if (event.type === 'catalog') this.#catalogs.set(event.id, event.tools);
    if (
      event.type === 'exchange' &&
      event.purpose === 'request' &&
      step.spec?.kind === 'request' &&
      step.spec.save
    )
      this.#saved[step.spec.save] = event.response;
    if (event.type === 'call') this.#readCall(event, step);
    const call =
      event.type === 'result' || event.type === 'settled' ? this.#calls.get(event.call) : undefined;
    if (!call) return;
    if (event.type === 'settled') call.settled = event;
    else if (event.type === 'result' && call.result) call.later ??= event;
    else if (event.type === 'result') [call.result, call.status] = [event, callStatusOf(event)];
  }

  #readCall(event: EventOf<'call'>, step: StepView): void {
    const { rules, trace, calls } = this.#timeline;
    const catalog = this.#catalogs.get(event.catalog);
    const tool: Tool | undefined = catalog
      ? catalog.find(({ name }) => name === event.tool)
      : { name: event.tool, description: '', hints: {} };
    const gates = Object.keys(rules.gates).filter((name) => rules.gates[name]?.tool === event.tool);
    const readOnly =
      gates.length > 0 ? false : (ownValue(rules.tools, event.tool)?.readOnly ?? tool?.hints.readOnly);
    const redacted = trace.header.redacted ?? false;
    const call = { event, step, catalog, tool, gates, readOnly, redacted };
    this.#calls.set(event.id, call);
    step.calls.push(call);
    calls.push(call);
  }

  #readWrite(request: EventOf<'request'>, step: StepView): void {
    const { rules, steps, writes, background, unexcused, agentActions } = this.#timeline;
    for (const part of splitRequest(request)) {
      const kind = classify(part, rules);
      if (kind.is !== 'write') continue;
      const reply = operationOf(part)?.reply;
      const event = reply ? { ...part, status: reply.status, response: reply.body } : part;
      const followed = this.#calls.get(event.call ?? 0);
      const isOwn = followed && isDuring(followed, event) && !isFromOtherTimer(event, followed.event.at);
      const [during, origin] = [isOwn ? followed : undefined, originOf(event, steps)];
      const action = actionBehind(event, during ?? origin?.call, agentActions);
      const cause = action
        ? { action, during: undefined, origin: origin && { step: origin.step, call: undefined } }
        : { during, origin };
      const write = { event, request, final: kind.final, step, ...cause };
      const barePath = kind.final.length === 0 ? barePathFor(part, rules) : undefined;
      if (barePath !== undefined) unexcused.push({ ...write, barePath });
      if (barePath === undefined || !rules.writes.ignore.includes(barePath))
        (isBackground(write, this.#timeline) ? background : writes).push({ ...write, barePath });
    }
  }
}

/** A turn with only what it expects of the outcome. */
function withoutTools(step: Step): Step {
  if (step.kind !== 'user') return step;
  return { ...step, expect: { ...step.expect, calls: undefined, catalog: undefined, binds: undefined } };
}

function originOf({ timer, person }: EventOf<'request'>, steps: StepView[]): WriteView['origin'] {
  if (!timer || timer.recurring) return undefined;
  const step = steps.findLast(({ start }) => start.at <= timer.setAt);
  // The page and the trace round the same clock differently, by up to 1 ms.
  const call = step?.calls.findLast(({ event }) => event.person === person && event.at - 1 <= timer.setAt);
  return step && { step, call: call && timer.setAt <= (call.settled?.at ?? Infinity) ? call : undefined };
}
