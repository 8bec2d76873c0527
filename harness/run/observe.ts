import { sendAsPerson } from '../browser/own-request.js';
import { textAt, type Bound } from '../checks/bindings.js';
import { readerFor } from '../checks/grounding/index.js';
import type { Locator } from '../suite/field-schemas.js';
import { describeLocator } from '../suite/locator.js';
import type { Step } from '../suite/step-schema.js';
import { fillText, UnfilledError } from '../suite/template.js';
import type { Sight } from '../trace/events.js';
import { gateNamed } from './decide.js';
import { observeGate } from './gate-view.js';
import type { Seat, Stage } from './stage.js';

export interface Observing {
  /** How many writes the session had made before the step. */
  writesBefore: number;
  /** False where the step has gone wrong already, so that nothing is waited for. */
  patient: boolean;
  bound: Bound[];
  glimpses: Map<Locator, Sight>;
}

/** What a step should show may come and go while a slow request is waited for, so it is looked for meanwhile. */
export function watchForGlimpses({ session }: Seat, step: Step): Map<Locator, Sight> {
  const glimpses = new Map<Locator, Sight>();
  session.settler.whenSlow = async () => {
    for (const locator of step.expect?.visible ?? []) {
      const seen = await session.see(locator, { purpose: 'see' }, () => true);
      if (seen.visible) glimpses.set(locator, session.sightOf(seen));
    }
  };
  return glimpses;
}

/** Records what only a browser can tell, once a step has been played. */
export async function observeStep(
  stage: Stage,
  seat: Seat,
  step: Step,
  { writesBefore, patient, bound, glimpses }: Observing,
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

  let waits = patient;
  const unanswered = session.watcher.activity.lingering();
  const observe = async (
    of: 'visible' | 'binding',
    locator: Locator,
    enough: (seen: Sight) => boolean,
  ): Promise<void> => {
    // A glimpse counts only where the request was never answered. Otherwise it may be of the page before the reply.
    const glimpse = unanswered ? glimpses.get(locator) : undefined;
    const sight =
      glimpse ??
      session.sightOf(await session.see(locator, { purpose: 'see' }, (each) => enough(each) || !waits));
    waits &&= enough(sight);
    session.trace.add({ type: 'observation', of, locator: describeLocator(locator), sight });
  };
  for (const locator of visible) await observe('visible', locator, (seen) => seen.visible);
  const reader = readerFor(stage.options.suite.words);
  for (const { binding, field } of bound) {
    await observe(
      'binding',
      binding.shows,
      (seen) => !field || (seen.visible && reader.pageShows(textAt(seen), field.value) !== false),
    );
  }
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
