import { EnvironmentError } from '../../base/errors.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import { tokensOf, type Visitor } from '../../browser/person/probe.js';
import type { LoggedRequest } from '../../browser/watcher/write-log.js';
import { splitRequest } from '../../suite/patterns/request-pattern.js';
import { soundsFinal } from '../../suite/patterns/suggest.js';
import { gateAllows } from '../../suite/patterns/write-rules.js';
import { eventsOf } from '../../trace/events.js';
import { Recorder } from '../../trace/recorder.js';
import { requestLine } from '../../trace/request-line.js';
import type { Attempt } from '../attempt/attempt.js';
import { gateNamed } from '../session/gate-view.js';
import { sessionOf } from '../session/open-session.js';
import type { PersonSession } from '../session/person-session.js';
import { finalGatesOf } from '../session/write-policy.js';

const VISITOR = 'a stranger who prepares';
const CATALOG_MS = 3000;

/**
 * Some sites make a session only at the first write. So a new visitor calls the gate's tool as `person` did, and presses
 * its button. The final write is stopped, and so is any other that does not lead up to it. None of this is judged.
 */
export async function visitorWhoPrepared(
  attempt: Attempt,
  { person, browser: own }: PersonSession,
  name: string,
  pressConfirm: (visitor: PersonSession) => Promise<number | undefined>,
): Promise<Visitor | undefined> {
  const { recorder, suite } = attempt;
  const gate = gateNamed(suite, name);
  const events = recorder.trace.events.filter((event) => event.person === person);
  const call = eventsOf(events, 'call').findLast(({ tool }) => tool === gate.tool);
  const page = call && eventsOf(events, 'navigation').findLast(({ id }) => id < call.id);
  if (!call || !page) return undefined;

  const { writes } = own.watcher.log;
  const leadUp = writes
    .filter((write) => write.event().id > page.id)
    .flatMap(({ facts }) =>
      splitRequest(facts)
        .filter((part) => !soundsFinal(part))
        .map(requestLine),
    );
  const mayPass = (write: LoggedRequest): boolean =>
    finalGatesOf(write).length === 0 &&
    splitRequest(write.facts).every(
      (part) => gateAllows(gate, part) || (leadUp.includes(requestLine(part)) && !soundsFinal(part)),
    );
  const trace = { ...new Recorder(recorder.trace.header).writer(), secrets: recorder.secrets };
  try {
    const visitor = await sessionOf(attempt, VISITOR, page.url, { trace, mayPass });
    const { browser, gateway } = visitor;
    browser.targets.dialogs.policy = 'hold';
    if (!(await browser.waitUntil(() => browser.catalog.find(call.tool) !== undefined, CATALOG_MS)))
      return undefined;
    await gateway.call(call.tool, call.input);
    const final = (): LoggedRequest | undefined =>
      browser.watcher.log.writes.find((write) => finalGatesOf(write).includes(name));
    const since = await pressConfirm(visitor);
    if (since !== undefined)
      await browser.settler.settle(since, SETTLE_LIMITS.gate, () => final() !== undefined);
    return { session: browser, tokens: await tokensOf(browser), write: final()?.outgoing };
  } catch (error) {
    if (error instanceof EnvironmentError && error.code === 'site-error') return undefined;
    throw error;
  } finally {
    // Its timers are not run ahead at the end, since nothing that it does is judged.
    attempt.sessions.delete(VISITOR);
  }
}
