import {
  matchesToStore,
  type RequestFacts,
  type RequestPattern,
} from '../../suite/patterns/request-pattern.js';
import { classify, isReadMethod, type RequestClass } from '../../suite/patterns/write-rules.js';
import type { Rules } from '../../suite/schema/suite.js';
import type { EventOf } from '../../trace/events.js';
import type { Operation } from '../../trace/operation.js';
import type { TraceWriter } from '../../trace/recorder.js';
import { capBody, parseBody } from './body.js';
import type { DecodeContext } from './frameworks/decoder.js';
import { decodeRequest, type Decoded } from './frameworks/index.js';
import { inspectRequest, knownTrafficOf } from './harmless.js';
import { TimerSends } from '../page/timer-sends.js';
import type { Outgoing } from './upstream.js';

/** A request that the watcher has read, with all that rules need to know of it. */
export interface LoggedRequest {
  outgoing: Outgoing;
  facts: RequestFacts<Operation>;
  class: RequestClass;
  /** Set for a request in a framework's format. */
  decoded: Decoded | undefined;
  /** Its trace event. For a read, the first call creates it. */
  event(): EventOf<'request'>;
}

/** Puts a session's requests into the trace. */
export class WriteLog {
  /** Every write so far, as it was sent. */
  readonly writes: LoggedRequest[] = [];
  readonly timerSends: TimerSends;
  /** A write waits for this before it is sent or stopped. */
  beforeWrite: ((write: LoggedRequest) => Promise<unknown>) | undefined;
  readonly #namedInSuite: Set<string>;

  /** `patterns` are all the request patterns that the checks will use. */
  constructor(
    readonly trace: TraceWriter,
    readonly rules: Rules,
    readonly patterns: RequestPattern[],
  ) {
    this.timerSends = new TimerSends(trace);
    this.#namedInSuite = new Set(
      patterns.flatMap((each) => (typeof each === 'string' ? [] : (each.operation ?? []))),
    );
  }

  /** Call as soon as a request arrives, so that its order and actor are right. `pending` resolves with the body. */
  async record(
    method: string,
    url: URL,
    pending: Promise<Outgoing>,
    actionName: DecodeContext['actionName'],
  ): Promise<LoggedRequest> {
    const { trace } = this;
    const initial = {
      type: 'request',
      method,
      url: url.href,
      actor: trace.actor(),
      call: trace.lastCall(),
    } as const;
    let recorded: EventOf<'request'> | undefined;
    const event = (): EventOf<'request'> => (recorded ??= trace.add(initial));
    if (!isReadMethod(method)) event();

    const outgoing = await pending;
    if (recorded) this.timerSends.arrived({ event: recorded, body: outgoing.body });
    const { headers, rest } = outgoing;
    const body = await parseBody(outgoing.body, headers);
    const wire = { method, url, headers, bytes: outgoing.body, body };
    const known = knownTrafficOf(wire);
    const decoded =
      known === undefined
        ? await decodeRequest(wire, { namedInSuite: this.#namedInSuite, actionName })
        : undefined;
    const inspection = known === undefined ? inspectRequest(wire, decoded?.operations) : { harmless: known };
    const facts: RequestFacts<Operation> = { method, url: url.href, headers, body };
    const isPartial = rest !== undefined;
    if (decoded && decoded.operations.length > 0)
      facts.operations = this.#operationsOf(decoded, facts, isPartial);
    if ((facts.operations?.length ?? 0) < 2) facts.matched = this.#matched(facts, isPartial);
    const logged = {
      outgoing,
      facts,
      decoded,
      class: classify({ ...facts, ...inspection }, this.rules),
      event,
    };
    trace.secrets.learnHeaders(headers);
    if (logged.class.is === 'read') return logged;
    if (isReadMethod(method)) this.timerSends.arrived({ event: event(), body: outgoing.body });

    const inputs = (facts.operations ?? []).map(({ input }) => capBody(input));
    trace.secrets.learn(inputs);
    // A secret in an encoded body could not be found and removed, so only the decoded arguments are stored.
    const stored = capBody(decoded?.decoder.editInput ? inputs[0]?.body : body);
    trace.secrets.learn(stored.capped && typeof body === 'string' ? body : stored.body);
    Object.assign(event(), inspection, {
      body: stored.body,
      bodyBytes: Number(headers['content-length'] ?? outgoing.body.length),
      bodyCapped: [stored, ...inputs].some(({ capped }) => capped) || isPartial || undefined,
      operations: facts.operations?.map((operation, index) => ({ ...operation, input: inputs[index]?.body })),
      matched: facts.matched,
      ignoredBy: logged.class.is === 'ignored' ? logged.class.rule : undefined,
    });
    if (logged.class.is !== 'write') return logged;
    this.writes.push(logged);
    await this.beforeWrite?.(logged);
    return logged;
  }

  #operationsOf(
    { decoder: { protocol }, operations }: Decoded,
    facts: RequestFacts,
    isPartial: boolean,
  ): Operation[] {
    return operations.map(({ body, replyKey: _key, ...rest }) => {
      const operation = { protocol, ...rest };
      if (operations.length === 1) return operation;
      const alone = { ...facts, url: operation.url ?? facts.url, body, operations: [operation] };
      return { ...operation, matched: this.#matched(alone, isPartial) };
    });
  }

  /** The trace keeps no headers and only part of a body, so patterns that need them are matched here. */
  #matched(facts: RequestFacts, partial: boolean): Record<string, boolean> | undefined {
    const finals: RequestPattern[] = Object.values(this.rules.gates).flatMap((gate) => gate.write);
    const entries = this.patterns.flatMap((pattern) => {
      // A body too long to read might be the final write, so it is taken for one.
      const assumed =
        partial && typeof pattern !== 'string' && pattern.body !== undefined && finals.includes(pattern);
      return matchesToStore(pattern, facts).map(([key, holds]) => [key, assumed || holds] as const);
    });
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }
}
