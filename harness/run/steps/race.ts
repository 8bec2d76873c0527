import { sessionOf } from '../session/open-session.js';
import { confirmGate } from './confirm-and-decline.js';
import type { StepHandler } from './handler.js';
import { sendRequest } from './network.js';

/** Holds each racer's request until all are ready, then lets them go together. */
export const race: StepHandler<'race'> = {
  actor: 'person',
  acts: 'on the page',
  async play({ race: racers }, attempt) {
    const { deadline, suite, changes } = attempt;
    const ready = new Set<number>();
    const markReady = (index: number): void => {
      ready.add(index);
      changes.notify();
    };
    const waitForAll = async (index: number): Promise<void> => {
      markReady(index);
      await changes.until(() => ready.size === racers.length, suite.timeouts.tool, deadline.signal);
    };
    for (const racer of racers) await sessionOf(attempt, racer.as);
    await Promise.all(
      racers.map(async (racer, index) => {
        const session = await sessionOf(attempt, racer.as);
        if ('request' in racer)
          return waitForAll(index).then(() => sendRequest(attempt, session, racer, index));
        // A racer who never writes must not keep the others waiting.
        return confirmGate(attempt, session, racer.confirm, (_write, send) =>
          waitForAll(index).then(send),
        ).finally(() => markReady(index));
      }),
    );
  },
};
