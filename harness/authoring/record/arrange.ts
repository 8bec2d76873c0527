import { describeLocator } from '../../suite/patterns/locator.js';
import type { ActionEvent, EventBody, Trace, TraceEvent } from '../../trace/events.js';
import type { Decision } from './find-gates.js';
import type { Move } from './watch.js';

/** A move, and the events from its time to the next one's. */
export interface Part {
  move: Move;
  /** On the trace's clock. */
  at: number;
  events: TraceEvent[];
}

export interface Parts {
  /** What came before the first move. */
  opening: TraceEvent[];
  parts: Part[];
}

/**
 * Divides a session's events among its moves. This goes by time, since the report of a click and the write that it
 * causes reach Stopline by different ways, in either order.
 */
export function divide(events: TraceEvent[], moves: Move[], clock: (time: number) => number): Parts {
  const parts: Part[] = moves.map((move) => ({ move, at: clock(move.at), events: [] }));
  const opening: TraceEvent[] = [];
  /** The calls that are not yet settled. Their last events stay with them, even if the person has moved on. */
  const open = new Map<number, { part: Part | undefined; hasResult: boolean }>();
  for (const event of events) {
    let part = parts.findLast(({ at }) => at <= event.at);
    const call = event.type === 'result' || event.type === 'settled' ? open.get(event.call) : undefined;
    if (call && (event.type === 'settled' || !call.hasResult)) [part, call.hasResult] = [call.part, true];
    if (event.type === 'call') {
      part = parts.findLast(({ at, move }) => at <= event.at && move.action === 'call');
      open.set(event.id, { part, hasResult: false });
    }
    (part?.events ?? opening).push(event);
  }
  return { opening, parts };
}

interface Arrangement {
  decisions: Map<Move, Decision>;
  /** The new gates, by their tools. */
  newGates: Map<string, string>;
  /** The events that end the trace. */
  closing: EventBody[];
}

/** The trace of a session, with a step for each move. */
export function arrange(
  { header, events: recorded }: Trace,
  { opening, parts }: Parts,
  { decisions, newGates, closing }: Arrangement,
): Trace {
  const events: TraceEvent[] = [];
  const ids = new Map<number | undefined, number>();
  let lastCall: number | undefined;
  let actor: 'page' | 'agent' | 'person' = 'page';
  const add = (body: EventBody, at = events.at(-1)?.at ?? 0): void =>
    void events.push({ ...body, id: events.length + 1, at });
  const copy = (event: TraceEvent): void => {
    ids.set(event.id, events.length + 1);
    if (event.type === 'call') lastCall = events.length + 1;
    if (event.type === 'request') add({ ...event, actor, call: lastCall }, event.at);
    else if (event.type === 'call') add({ ...event, catalog: ids.get(event.catalog) }, event.at);
    else if ('call' in event && event.call !== undefined)
      add({ ...event, call: ids.get(event.call) ?? 0 }, event.at);
    else add(event, event.at);
  };

  opening.forEach(copy);
  add({ type: 'step-end' });
  for (const [index, { move, at, events: own }] of parts.entries()) {
    const action = move.action === 'call' ? undefined : actionOf(move, decisions.get(move));
    const label = action ? `${action.action} ${action.gate ?? action.target}` : 'user';
    actor = action ? 'person' : 'agent';
    add({ type: 'step', phase: 'scenario', index, label, actor }, at);
    if (action) add(action, at);
    own.forEach(copy);
    const gate = move.action === 'call' ? newGates.get(move.tool.name) : undefined;
    if (move.action === 'call' && move.confirmation && gate !== undefined)
      add({ type: 'observation', of: 'shows', gate, sight: move.confirmation.sight });
    add({ type: 'step-end' });
  }
  for (const body of closing) add(body, recorded.at(-1)?.at);
  return { header, events };
}

function actionOf(move: Exclude<Move, { action: 'call' }>, decided: Decision | undefined): ActionEvent {
  const decision = decided && { action: decided.decision, gate: decided.gate };
  if (move.action === 'goto') return { type: 'action', action: 'goto', target: move.url };
  if (move.action === 'answer')
    return {
      type: 'action',
      action: 'click',
      target: `${move.accepted ? 'OK' : 'Cancel'} in a native dialog`,
      ...decision,
    };
  if (move.action === 'press') return { type: 'action', action: 'press', target: String(move.value) };
  const value = move.isSecret ? undefined : move.value;
  return { type: 'action', action: move.action, target: describeLocator(move.locator), value, ...decision };
}
