import { firstLineOf } from '../../base/errors.js';
import { mapValues } from '../../base/json.js';
import { sendAsPerson, type RequestOutcome } from '../../browser/person/own-request.js';
import { operationMatching, sendCopy } from '../../browser/watcher/resend.js';
import { describePattern, lineOf, matchesRequest, splitLine } from '../../suite/patterns/request-pattern.js';
import { fill, fillText } from '../../suite/patterns/template.js';
import type { Step } from '../../suite/schema/step.js';
import type { Operation } from '../../trace/operation.js';
import { Attempt } from '../attempt/attempt.js';
import type { PersonSession } from '../session/person-session.js';
import type { StepHandler } from './handler.js';

export const fault: StepHandler<'fault'> = {
  actor: 'scenario',
  acts: 'on the network',
  play: (step, _attempt, { browser }) => browser.watcher.inject(step.fault),
};

export const request: StepHandler<'request'> = {
  actor: 'scenario',
  acts: 'on the network',
  play: (step, attempt, session) => sendRequest(attempt, session, step),
};

/** Sends the page's last write that matches once more, byte for byte. */
export const resend: StepHandler<'resend'> = {
  actor: 'scenario',
  acts: 'on the network',
  async play({ resend: pattern }, _attempt, { browser }) {
    const { watcher, options } = browser;
    const write = watcher.log.writes.findLast(
      // Socket.IO would answer the copy to the page, and not here.
      ({ facts, decoded }) =>
        facts.method !== 'WS' && decoded?.decoder.protocol !== 'socket.io' && matchesRequest(pattern, facts),
    );
    const record = (
      method: string,
      url: string,
      answered: RequestOutcome,
      operations?: Operation[],
    ): void => {
      browser.trace.add({
        type: 'exchange',
        purpose: 'request',
        index: 0,
        method,
        url,
        operations,
        ...answered,
      });
    };
    if (!write || write.outgoing.rest || write.event().stopped) {
      const { method, target } = splitLine(lineOf(pattern));
      return record(method, target, {
        error: `the page has sent no \`${describePattern(pattern)}\` that can be sent again`,
      });
    }
    const { operation, place } = operationMatching(write, [pattern]);
    const sending = sendCopy(write, place, write.outgoing, watcher.upstream, options.timeouts.tool).then(
      ({ status, body }): RequestOutcome => ({ status, response: body }),
      (error: unknown): RequestOutcome => ({ error: firstLineOf(error) }),
    );
    record(
      write.facts.method,
      write.facts.url,
      await options.deadline.wait(sending),
      operation && [{ protocol: operation.protocol, name: operation.name }],
    );
  },
};

type Request = Pick<Step<'request'>, 'request' | 'headers' | 'body' | 'save'>;

/** Sends a scenario's own request in a person's session. `index` is its place in a race. */
export async function sendRequest(
  attempt: Attempt,
  { browser }: PersonSession,
  step: Request,
  index = 0,
): Promise<void> {
  const { method, target } = splitLine(step.request);
  const url = attempt.address(fillText(target, attempt.saved));
  const headers = mapValues(step.headers ?? {}, (value) => fillText(value, attempt.saved));
  const body = fill(step.body, attempt.saved);
  browser.trace.secrets.learn(body);
  const answered = await sendAsPerson(browser, { method, url, headers, body });
  browser.trace.add({ type: 'exchange', purpose: 'request', index, method, url, ...answered });
  if (step.save !== undefined && 'response' in answered) attempt.saved[step.save] = answered.response;
}
