import type { Seen } from '../browser/in-page/look.js';
import { sendAsPerson } from '../browser/own-request.js';
import { PATIENCE } from '../browser/settle.js';
import { textAt, type Bound } from '../checks/bindings.js';
import { readerFor } from '../language/reader.js';
import type { Locator } from '../suite/field-schemas.js';
import { describeLocator } from '../suite/locator.js';
import type { Step } from '../suite/step-schema.js';
import { fillText, UnfilledError } from '../suite/template.js';
import type { EventBody, Sight } from '../trace/events.js';
import { gateNamed } from './decide.js';
import { observeGate } from './gate-view.js';
import type { Seat, Stage } from './stage.js';

export interface Observing {
  /** When the step began. */
  since: number;
  /** How many writes the session had made before the step. */
  writesBefore: number;
  /** False where the step has gone wrong already, so that nothing is waited for. */
  patient: boolean;
  bound: Bound[];
  glimpses: Map<Locator, Glimpse>;
}

interface Glimpse {
  sight: Sight;
  /** Whether it came with the step, after all its writes had succeeded. */
  isOutcome: boolean;
}

/** What a step should show may come and go while a slow request is waited for, so it is looked for meanwhile. */
export async function watchForGlimpses({ session }: Seat, step: Step): Promise<Map<Locator, Glimpse>> {
  const glimpses = new Map<Locator, Glimpse>();
  const look = (locator: Locator): Promise<Seen> => session.see(locator, { purpose: 'see' }, () => true);
  const locators = step.expect?.visible ?? [];
  const before = await Promise.all(locators.map(look));
  const writesBefore = session.watcher.log.writes.length;
  session.settler.whenSlow = async () => {
    const writes = session.watcher.log.writes.slice(writesBefore);
    const isAnswered = writes.length > 0 && writes.every((write) => (write.event().status ?? 400) < 400);
    for (const [index, locator] of locators.entries()) {
      const seen = await look(locator);
      if (seen.visible)
        glimpses.set(locator, {
          sight: session.sightOf(seen),
          isOutcome: isAnswered && !before[index]?.visible,
        });
    }
  };
  return glimpses;
}

/** Records what only a browser can tell, once a step has been played. */
export async function observeStep(
  stage: Stage,
  seat: Seat,
  step: Step,
  { since, writesBefore, patient, bound, glimpses }: Observing,
): Promise<void> {
  const { session, tools, gateway } = seat;
  session.settler.whenSlow = undefined;
  const { deadline, timeouts } = session.options;
  const { catalog, visible = [], state = [], writes = 0 } = step.expect ?? {};
  for (const name of tools.prepared) await observeGate(session, name, gateNamed(stage, name));

  const owed = writesBefore + (typeof writes === 'number' ? writes : writes.length);
  if (patient)
    await stage.changes.until(
      () => session.watcher.log.writes.length >= owed,
      deadline.share(timeouts.ui),
      deadline.signal,
    );
  if (catalog?.length && !('user' in step)) await session.waitForTools(catalog);
  gateway.tools();

  const unanswered = session.watcher.activity.lingering();
  const observe = async (
    of: 'visible' | 'binding',
    locator: Locator,
    enough: (seen: Sight) => boolean,
  ): Promise<EventBody> => {
    // Any other glimpse may be of the page before a reply, unless that reply never came.
    const glimpse = glimpses.get(locator);
    const sight =
      glimpse && (glimpse.isOutcome || unanswered)
        ? glimpse.sight
        : session.sightOf(await session.see(locator, { purpose: 'see' }, (each) => enough(each) || !patient));
    return { type: 'observation', of, locator: describeLocator(locator), sight };
  };
  const reader = readerFor(stage.options.suite.words);
  // All at once, since one may be gone by the time that another comes.
  const observations = await Promise.all([
    ...visible.map((locator) => observe('visible', locator, (seen) => seen.visible)),
    ...bound.map(({ binding, field }) =>
      observe(
        'binding',
        binding.shows,
        (seen) => !field || (seen.visible && reader.pageShows(textAt(seen), field.value) !== false),
      ),
    ),
  ]);
  for (const observation of observations) session.trace.add(observation);
  if (state.length > 0 && patient) await session.settler.settle(since, PATIENCE.state);
  for (const [index, { get }] of state.entries()) await observeState(stage, seat, get, index);
  if (!('fault' in step || 'request' in step || 'resend' in step)) await session.recordUi();
}

async function observeState(stage: Stage, { session }: Seat, path: string, index: number): Promise<void> {
  const asked = { type: 'exchange', purpose: 'state', index, method: 'GET' } as const;
  try {
    const url = stage.address(fillText(path, stage.saved));
    session.trace.add({ ...asked, url, ...(await sendAsPerson(session, { method: 'GET', url })) });
  } catch (error) {
    if (!(error instanceof UnfilledError)) throw error;
    session.trace.add({ ...asked, url: path, error: error.message });
  }
}
