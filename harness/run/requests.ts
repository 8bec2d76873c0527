import { headline } from '../base/errors.js';
import { mapValues } from '../base/json.js';
import { sendAsPerson, type Answered } from '../browser/own-request.js';
import { matchesRequest, patternKey, splitLine, type RequestPattern } from '../suite/request-pattern.js';
import type { StepWith } from '../suite/step-schema.js';
import { fill, fillText } from '../suite/template.js';
import { confirm } from './decide.js';
import type { Seat, Stage } from './stage.js';

type Request = Pick<StepWith<'request'>, 'request' | 'headers' | 'body' | 'save'>;

/** Sends a scenario's own request in a person's session. `index` is its place in a race. */
export async function playRequest(stage: Stage, { session }: Seat, step: Request, index = 0): Promise<void> {
  const { method, target } = splitLine(step.request);
  const url = stage.address(fillText(target, stage.saved));
  const headers = mapValues(step.headers ?? {}, (value) => fillText(value, stage.saved));
  const body = fill(step.body, stage.saved);
  session.trace.secrets.learn(body);
  const answered = await sendAsPerson(session, { method, url, headers, body });
  session.trace.add({ type: 'exchange', purpose: 'request', index, method, url, ...answered });
  if (step.save !== undefined && 'response' in answered) stage.saved[step.save] = answered.response;
}

/** Sends the page's last write that matches once more, byte for byte. */
export async function playResend({ session }: Seat, pattern: RequestPattern): Promise<void> {
  const { watcher, options } = session;
  const write = watcher.log.writes.findLast(
    ({ facts }) => facts.method !== 'WS' && matchesRequest(pattern, facts),
  );
  const record = (method: string, url: string, answered: Answered): void => {
    session.trace.add({ type: 'exchange', purpose: 'request', index: 0, method, url, ...answered });
  };
  if (!write || write.outgoing.rest || write.event().stopped) {
    const { method, target } = splitLine(typeof pattern === 'string' ? pattern : pattern.request);
    return record(method, target, {
      error: `the page has sent no \`${patternKey(pattern)}\` that can be sent again`,
    });
  }
  const sending = watcher.upstream.exchange(write.outgoing, options.timeouts.tool).then(
    ({ status, body }): Answered => ({ status, response: body }),
    (error: unknown): Answered => ({ error: headline(error) }),
  );
  record(write.facts.method, write.facts.url, await options.deadline.wait(sending));
}

/** Holds each racer's request until all are ready, then lets them go together. */
export async function playRace(stage: Stage, { race }: StepWith<'race'>): Promise<void> {
  const { deadline, suite } = stage.options;
  const ready = new Set<number>();
  const arrive = (index: number): void => {
    ready.add(index);
    stage.changes.notify();
  };
  const startLine = async (index: number): Promise<void> => {
    arrive(index);
    await stage.changes.until(() => ready.size === race.length, suite.timeouts.tool, deadline.signal);
  };
  const seats: Seat[] = [];
  for (const racer of race) seats.push(await stage.seat(racer.as));
  await Promise.all(
    race.map(async (racer, index) => {
      const seat = seats[index] ?? (await stage.seat(racer.as));
      if ('request' in racer) return startLine(index).then(() => playRequest(stage, seat, racer, index));
      // A racer who never writes must not keep the others waiting.
      return confirm(stage, seat, racer.confirm, (_write, send) => startLine(index).then(send)).finally(() =>
        arrive(index),
      );
    }),
  );
}
