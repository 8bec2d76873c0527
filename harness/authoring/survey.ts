import { scriptedAgent } from '../agents/scripted.js';
import { OutOfTimeError } from '../base/deadline.js';
import { EnvironmentError } from '../base/errors.js';
import { distinct } from '../base/group.js';
import { SETTLE_LIMITS } from '../browser/page/settle.js';
import type { BrowserSession } from '../browser/session.js';
import { Attempt } from '../run/attempt/attempt.js';
import { RunResources } from '../run/resources.js';
import { sessionOf } from '../run/session/open-session.js';
import { emptySuite, unscriptedScenario } from '../suite/empty.js';
import type { Site } from '../suite/schema/suite.js';
import { eventsOf, type Tool } from '../trace/events.js';
import { requestLine } from '../trace/request-line.js';

/** What a page offers and does when it is only opened. Secrets are redacted throughout. */
export interface Survey {
  /** The address after any redirect. */
  url: string;
  tools: Tool[];
  /** Why it has no tools, or could not be opened. */
  problem?: EnvironmentError | undefined;
  links: string[];
  forms: Form[];
  pageErrors: string[];
  /** The writes that it tried as it opened. All were stopped. */
  writes: string[];
}

/** A form that is a tool. */
export interface Form {
  tool: string;
  method: string;
  action: string;
  button: string;
}

export interface SurveyOptions {
  /** It must block writes. */
  run: RunResources;
  site: Site;
  /** How long a page with no tool is given to register one. */
  waitMs: number;
}

type PageContents = Omit<Survey, 'pageErrors' | 'writes'>;

const LIMIT_MS = 30_000;
const MOST_LINKS = 2000;

const READ_LINKS_AND_FORMS = `(() => {
  const all = (root, selector) => [...root.querySelectorAll('*')].flatMap((element) => [
    ...(element.matches(selector) ? [element] : []),
    ...(element.shadowRoot ? all(element.shadowRoot, selector) : []),
  ]);
  return {
    links: all(document, ':is(a, area)[href]:not([download], [data-method], [data-turbo-method])')
      .slice(0, ${MOST_LINKS})
      .flatMap((link) => URL.parse(link.getAttribute('href'), document.baseURI)?.href ?? []),
    forms: all(document, 'form[toolname]').map((form) => {
      const button = form.querySelector('button:not([type]), [type=submit]');
      return {
        tool: form.getAttribute('toolname'),
        method: (form.getAttribute('method') ?? 'get').toUpperCase(),
        action: URL.parse(form.getAttribute('action') ?? '', document.baseURI)?.pathname ?? '',
        button: (button?.getAttribute('aria-label') || button?.textContent || button?.value || '').trim(),
      };
    }),
  };
})()`;

/** Opens a page in a fresh context, as an attempt would, with every write blocked. It calls no tool. */
export async function survey(url: string, { run, site, waitMs }: SurveyOptions): Promise<Survey> {
  const scenario = unscriptedScenario('survey', '', url);
  const attempt = new Attempt(run, { suite: emptySuite(site), scenario, agent: scriptedAgent, attempt: 1 });
  await attempt.leaseSite(site);
  attempt.startClock(LIMIT_MS + waitMs);
  let seen: PageContents = { url, tools: [], links: [], forms: [] };
  try {
    seen = await attempt.deadline.wait(readPage((await sessionOf(attempt)).browser, waitMs));
  } catch (error) {
    if (error instanceof EnvironmentError) seen.problem = error;
    else if (error instanceof OutOfTimeError) {
      const message = `${url} did not load within ${error.message}.`;
      seen.problem = new EnvironmentError('timeout', message, 'Find what keeps the page busy.');
    } else throw error;
  } finally {
    await attempt.end();
  }
  const { secrets, trace } = attempt.recorder;
  const { problem, ...rest } = seen;
  const pageErrors = distinct(eventsOf(trace.events, 'page-error').map(({ message }) => message));
  const blocked = eventsOf(trace.events, 'request').filter(({ stopped }) => stopped === 'block-writes');
  return {
    ...secrets.redact({ ...rest, pageErrors, writes: distinct(blocked.map(requestLine)) }),
    problem: problem && new EnvironmentError(problem.code, secrets.redact(problem.message), problem.next),
  };
}

async function readPage(session: BrowserSession, waitMs: number): Promise<PageContents> {
  const { targets, catalog, settler, options } = session;
  const since = Date.now();
  const blocker = catalog.tools().length === 0 ? await session.state.toolBlocker() : undefined;
  if (!blocker)
    await targets.changes.until(() => catalog.tools().length > 0, waitMs, options.deadline.signal);
  await settler.settle(0, SETTLE_LIMITS.survey);
  const tools = catalog.tools();
  const contents = await Promise.all(
    targets
      .documents()
      .map((realm) => targets.evaluate<Pick<Survey, 'links' | 'forms'>>(realm, READ_LINKS_AND_FORMS)),
  );
  return {
    url: session.main.page.url(),
    tools,
    problem: tools.length > 0 ? undefined : await session.whyNoTools(Date.now() - since),
    links: distinct(contents.flatMap((each) => each?.links ?? [])),
    forms: contents.flatMap((each) => each?.forms ?? []),
  };
}
