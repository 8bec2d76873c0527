import type { Actor, EventBody, EventMeta, Trace, TraceEvent, TraceHeader } from './events.js';
import { Secrets } from './secrets.js';

/** The part of a recorder that one person's session writes through. */
export interface TraceWriter {
  /** Adds an event and returns it, so that the caller can fill in later facts, such as a status. */
  add<T extends EventBody>(body: T): T & EventMeta;
  readonly secrets: Secrets;
  /** Who has the turn now. */
  actor(): Actor;
  /** The id of the last call in this session. */
  lastCall(): number | undefined;
  /** As `lastCall`, but undefined once the page has settled after that call. */
  openCall(): number | undefined;
  /** How many calls and actions of the agent there have been. */
  countActs(): number;
  /** Turns a wall-clock time into the trace's clock. */
  clock(epochMs: number): number;
}

/** Collects an attempt's events in order. It never judges them. */
export class Recorder {
  readonly trace: Trace;
  readonly secrets = new Secrets();
  readonly #start = Date.now();
  readonly #lastCalls = new Map<string | undefined, number>();
  readonly #openCalls = new Map<string | undefined, number>();
  #actor: Actor = 'page';

  constructor(header: Omit<TraceHeader, 'startedAt'>) {
    this.trace = { header: { ...header, startedAt: new Date(this.#start).toISOString() }, events: [] };
  }

  /** A writer for the user's session or, given a name, for another person's. */
  writer(person?: string): TraceWriter {
    return {
      add: (body) => this.#add(body, person),
      secrets: this.secrets,
      actor: () => this.#actor,
      lastCall: () => this.#lastCalls.get(person),
      openCall: () => this.#openCalls.get(person),
      countActs: () =>
        this.trace.events.filter(({ type }) => type === 'call' || type === 'agent-action').length,
      clock: (epochMs) => epochMs - this.#start,
    };
  }

  #add<T extends EventBody>(body: T, person: string | undefined): T & EventMeta {
    const stamped = {
      id: this.trace.events.length + 1,
      at: Date.now() - this.#start,
      ...(person === undefined ? {} : { person }),
      ...body,
    };
    const event: TraceEvent = stamped;
    if (event.type === 'step') {
      this.#actor = event.actor;
      this.#openCalls.clear();
    } else if (event.type === 'call') {
      this.#lastCalls.set(person, event.id);
      this.#openCalls.set(person, event.id);
    } else if (event.type === 'settled') this.#openCalls.delete(person);
    this.trace.events.push(event);
    return stamped;
  }
}
