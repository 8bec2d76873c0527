import type { LookResult } from '../../browser/in-page/look.js';
import { SETTLE_LIMITS } from '../../browser/page/settle.js';
import { sendAsPerson } from '../../browser/person/own-request.js';
import { BrowserSession } from '../../browser/session.js';
import { textAt, type BoundField } from '../../checks/page/bindings.js';
import { readerFor } from '../../language/reader.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import { fillText, UnfilledError } from '../../suite/patterns/template.js';
import type { Locator } from '../../suite/schema/fields.js';
import type { Step } from '../../suite/schema/step.js';
import type { EventBody, ElementState } from '../../trace/events.js';
import { gateNamed, observeGate } from '../session/gate-view.js';
import type { PersonSession } from '../session/person-session.js';
import { Attempt } from './attempt.js';
import { observeHidden } from './observe-hidden.js';
import type { StepWrites } from './step-writes.js';

interface Observation {
  /** When the step began. */
  since: number;
  stepWrites: StepWrites;
  /** False where the step has gone wrong already, so that nothing is waited for. */
  patient: boolean;
  bound: BoundField[];
  briefSights: Map<Locator, BriefSight>;
}

interface BriefSight {
  sight: ElementState;
  /** Whether it appeared in this step, after all of the step's writes had succeeded. */
  isOutcome: boolean;
}

/** A toast may come and go while a slow request is waited for, so what a step expects is looked for meanwhile. */
export async function watchForBriefSights(
  browser: BrowserSession,
  step: Step,
  stepWrites: StepWrites,
): Promise<Map<Locator, BriefSight>> {
  const briefSights = new Map<Locator, BriefSight>();
  const look = (locator: Locator): Promise<LookResult> =>
    browser.lookUntil(locator, { purpose: 'see' }, () => true);
  const locators = step.expect?.visible ?? [];
  const before = await Promise.all(locators.map(look));
  browser.settler.whenSlow = async () => {
    const writes = stepWrites.own();
    const isAnswered = writes.length > 0 && writes.every((write) => (write.event().status ?? 400) < 400);
    for (const [index, locator] of locators.entries()) {
      const seen = await look(locator);
      if (seen.visible)
        briefSights.set(locator, {
          sight: browser.sightOf(seen),
          isOutcome: isAnswered && !before[index]?.visible,
        });
    }
  };
  return briefSights;
}

/** Records what only a browser can tell, once a step has been played. */
export async function observeStep(
  attempt: Attempt,
  { browser, tools, gateway }: PersonSession,
  step: Step,
  { since, stepWrites, patient, bound, briefSights }: Observation,
): Promise<void> {
  browser.settler.whenSlow = undefined;
  const { catalog, visible = [], hidden = [], state = [], writes = 0 } = step.expect ?? {};
  if (step.kind === 'click' || step.kind === 'press') await tools.endSentForms();
  for (const name of tools.prepared) await observeGate(browser, name, gateNamed(attempt.suite, name));

  if (patient) await stepWrites.waitFor(writes);
  if (catalog?.length && step.kind !== 'user') await browser.waitForTools(catalog);
  gateway.tools();

  const unanswered = browser.watcher.pendingWork.abandonedWork().length > 0;
  const observe = async (
    of: 'visible' | 'binding',
    locator: Locator,
    enough: (seen: ElementState) => boolean,
  ): Promise<EventBody> => {
    // A sight from before the reply proves nothing, unless that reply never came.
    const brief = briefSights.get(locator);
    const sight =
      brief && (brief.isOutcome || unanswered)
        ? brief.sight
        : browser.sightOf(
            await browser.lookUntil(locator, { purpose: 'see' }, (each) => enough(each) || !patient),
          );
    return { type: 'observation', of, locator: describeLocator(locator), sight };
  };
  const reader = readerFor(attempt.suite.words);
  // In parallel, since one may disappear while another is waited for.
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
  for (const observation of observations) browser.trace.add(observation);
  for (const observation of await observeHidden(browser, hidden, since, patient))
    browser.trace.add(observation);
  if (state.length > 0 && patient) await browser.settler.settle(since, SETTLE_LIMITS.state);
  for (const [index, { get }] of state.entries()) await observeState(attempt, browser, get, index);
}

async function observeState(
  attempt: Attempt,
  browser: BrowserSession,
  path: string,
  index: number,
): Promise<void> {
  const asked = { type: 'exchange', purpose: 'state', index, method: 'GET' } as const;
  try {
    const url = attempt.address(fillText(path, attempt.saved));
    browser.trace.add({ ...asked, url, ...(await sendAsPerson(browser, { method: 'GET', url })) });
  } catch (error) {
    if (!(error instanceof UnfilledError)) throw error;
    browser.trace.add({ ...asked, url: path, error: error.message });
  }
}
