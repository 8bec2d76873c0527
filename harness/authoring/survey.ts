import type { EnvironmentError } from '../base/errors.js';
import { distinct, distinctBy } from '../base/group.js';
import type { JsonObject } from '../base/json.js';
import { SETTLE_LIMITS } from '../browser/page/settle.js';
import type { BrowserSession } from '../browser/session.js';
import { formExamples } from '../browser/tools/form-examples.js';
import { eventsOf, type EventOf, type Tool } from '../trace/events.js';
import { requestLine } from '../trace/request-line.js';
import { writesIn } from './gates/requests.js';
import { ACTING_BUTTON } from './gates/words.js';
import { noteDestinations, readPage, type PageContents } from './site/read-page.js';
import { actAs, redactProblem, visit, type Visitor } from './site/visit.js';

/** What a page offers and does when it is only opened. Secrets are redacted throughout. */
export interface Survey extends Pick<PageContents, 'links' | 'values'> {
  /** The address after any redirect. */
  url: string;
  tools: Tool[];
  /** By tool, values that the fields of its form accept. */
  examples?: Record<string, JsonObject>;
  /** Why it has no tools, or could not be opened. */
  problem?: EnvironmentError | undefined;
  pageErrors: string[];
  /** The different writes that it tried as it opened, one for each operation. */
  writes: EventOf<'request'>[];
}

export interface SurveyOptions extends Visitor {
  /** How long a page with no tool is given to register one. */
  waitMs: number;
  /** Also counts as links the addresses to which its buttons lead. */
  pressesButtons?: boolean;
}

const MOST_BUTTONS = 12;
const BUTTONS_MS = 8000;
const DESTINATIONS = `(${noteDestinations.toString()})('stopline.destinations')`;
const readAndPress = (button?: string): string => `(${readPage.toString()})(${JSON.stringify(button) ?? ''})`;

/** Opens a page and reads it. It calls no tool. */
export async function survey(url: string, options: SurveyOptions): Promise<Survey> {
  let seen: Omit<Survey, 'pageErrors' | 'writes'> = { url, tools: [], links: [], values: [] };
  let opening: number | undefined;
  const { recorder, problem: fault } = await visit(url, options, async (session, { trace }) => {
    seen = await readOpened(session, options.waitMs);
    opening = trace.events.length;
    if (options.pressesButtons) await pressButtons(session, seen.links);
  });
  const { problem, ...rest } = seen;
  const events = recorder.trace.events.slice(0, opening);
  const pageErrors = distinct(eventsOf(events, 'page-error').map(({ message }) => message));
  const writes = distinctBy(writesIn(eventsOf(events, 'request')), requestLine);
  return {
    ...recorder.secrets.redact({ ...rest, links: distinct(rest.links), pageErrors, writes }),
    // What a button breaks is no fault of the page as it opens.
    problem: opening === undefined ? fault : problem && redactProblem(problem, recorder),
  };
}

async function readOpened(
  session: BrowserSession,
  waitMs: number,
): Promise<Omit<Survey, 'pageErrors' | 'writes'>> {
  const { targets, catalog, settler } = session;
  const since = Date.now();
  const blocker = catalog.tools().length === 0 ? await session.state.toolBlocker() : undefined;
  if (!blocker) await targets.until(() => catalog.tools().length > 0, waitMs);
  await settler.settle(0, SETTLE_LIMITS.survey);
  const tools = catalog.tools();
  const contents = await targets.evaluateInDocuments<PageContents>(readAndPress());
  return {
    url: session.main.page.url(),
    tools,
    examples: Object.fromEntries(
      await Promise.all(tools.map(async ({ name }) => [name, await formExamples(session, name)] as const)),
    ),
    problem: tools.length > 0 ? undefined : await session.whyNoTools(Date.now() - since),
    links: contents.flatMap((each) => each?.links ?? []),
    values: contents.flatMap((each) => each?.values ?? []),
  };
}

/** Adds to `links` where the page's buttons would lead, and the links that they bring up, as a menu's button does. */
async function pressButtons(session: BrowserSession, links: string[]): Promise<void> {
  const inPage = async <T>(expression: string): Promise<T | undefined> => {
    const realm = session.state.realm();
    return realm && session.targets.evaluate<T>(realm, expression);
  };
  const read = (): Promise<PageContents | undefined> => inPage(readAndPress());
  const [url, limit] = [session.main.page.url(), Date.now() + BUTTONS_MS];
  const buttons = distinct((await read())?.buttons ?? []).filter(
    (words) => !ACTING_BUTTON.test(words.toLowerCase()),
  );
  actAs(session, 'scenario');
  for (const button of buttons.slice(0, MOST_BUTTONS)) {
    if (Date.now() > limit) return;
    // A router draws its next view even though the address may not change.
    if (!(await read())?.buttons.includes(button))
      await session.goto('about:blank').then(() => session.goto(url));
    const since = Date.now();
    await inPage(`${DESTINATIONS}, ${readAndPress(button)}`);
    await session.settler.settle(since, SETTLE_LIMITS.action);
    links.push(...((await inPage<string[]>(DESTINATIONS)) ?? []), ...((await read())?.links ?? []));
  }
}
