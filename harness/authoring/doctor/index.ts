import { EnvironmentError } from '../../base/errors.js';
import { count } from '../../base/text.js';
import { launchBrowser } from '../../browser/chromium/launch.js';
import { PROVIDERS } from '../../models/providers.js';
import { RunResources } from '../../run/resources.js';
import { NO_RULES } from '../../suite/empty.js';
import { patternToExcuse, spellPatterns } from '../../suite/patterns/suggest.js';
import { requestLine } from '../../trace/request-line.js';
import { catalogFaults } from './catalog-faults.js';
import { advise, fine, type Diagnosis } from './diagnosis.js';
import { providerDiagnoses } from './provider-diagnoses.js';
import { crawl, routeOf } from '../crawl.js';
import type { Survey } from '../survey.js';

export interface DoctorOptions {
  storageState?: string | undefined;
  allowHost?: string[] | undefined;
  agent?: string[] | undefined;
  suite?: string | undefined;
}

const MOST_PAGES = 10;

/** Checks this machine and then, given an address and a working browser, the page. */
export async function* diagnose(url: string | undefined, options: DoctorOptions): AsyncGenerator<Diagnosis> {
  yield nodeDiagnosis(process.versions.node);
  const browser = await browserDiagnosis();
  yield browser;
  yield* keyDiagnoses(process.env);
  for (const name of options.agent ?? [])
    yield* await (await import('./agent-diagnoses.js')).agentDiagnoses(name, options.suite);
  if (url === undefined || browser.state === 'problem') return;
  const site = { url, storageState: options.storageState };
  const { signal } = new AbortController();
  const run = new RunResources({ out: '', blockWrites: true, allowHost: options.allowHost, signal });
  const hasTools = ({ tools }: Survey): boolean => tools.length > 0;
  const { pages } = await crawl({ run, site }, MOST_PAGES, hasTools).finally(() => run.close());
  const [start, page = start] = [pages[0], pages.find(hasTools)];
  if (!start || !page) return;
  if (page !== start) {
    const message = `${routeOf(start.url)} offers no tool, but links lead to ${routeOf(page.url)}, which does.`;
    // A header or a script error may be why the first page has none.
    const cause = start.problem?.code === 'empty-catalog' ? undefined : start.problem;
    yield cause
      ? advise('warning', 'Page', `${message} ${cause.message}`, cause.next)
      : { subject: 'Page', state: 'note', message };
  }
  yield* pageDiagnoses(page);
  if (!hasTools(page) && pages.length > 1) {
    const message = `No tool was found on the ${count(pages.length - 1, 'linked page')} either.`;
    yield advise('note', 'Page', message, 'If another page has the tools, give its address.');
  }
}

export function nodeDiagnosis(version: string): Diagnosis {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const fits = major === 20 ? minor >= 19 : major === 22 ? minor >= 12 : major > 22;
  if (fits) return fine('Node', version);
  return advise('problem', 'Node', `${version} is too old.`, 'Install Node 20.19, or 22.12 or later.');
}

async function browserDiagnosis(): Promise<Diagnosis> {
  try {
    const browser = await launchBrowser({ verify: true });
    await browser.close();
    return fine('Browser', `Chromium ${browser.version()}, with native WebMCP`);
  } catch (error) {
    if (!(error instanceof EnvironmentError)) throw error;
    return advise('problem', 'Browser', error.message, error.next);
  }
}

/** Names variables, and never shows a value. */
function keyDiagnoses(env: NodeJS.ProcessEnv): Diagnosis[] {
  const providers = Object.values(PROVIDERS);
  const set = providers.flatMap(({ keyVariables }) => keyVariables.filter((name) => env[name]?.trim()));
  if (set.length === 0) {
    const usual = providers.flatMap(({ needsKey, keyVariables }) =>
      needsKey ? keyVariables.slice(0, 1) : [],
    );
    const fix = `For a model, set one of ${usual.join(', ')}, or put it in .env.`;
    return [advise('note', 'Keys', 'None is set, and the scripted agent needs none.', fix)];
  }
  return set.map((name) =>
    /^[!#-&(-~]+$/.test(env[name]?.trim() ?? '')
      ? fine('Keys', `${name} is set`)
      : advise(
          'warning',
          'Keys',
          `${name} holds a space, a quote or another sign that no key has.`,
          'Copy the key again, alone.',
        ),
  );
}

/** What a page needs in order to offer tools, in order, each with the error codes that mean it is missing. */
const REQUIREMENTS: [subject: string, codes: RegExp, describe: (page: Survey) => string][] = [
  ['Site', /^(?:site-|certificate|timeout|browser|watcher)/, ({ url }) => `${url} answers`],
  ['Origin', /^insecure-origin/, () => 'A secure context'],
  ['WebMCP', /^no-webmcp/, () => 'The page has `document.modelContext`'],
  ['Policy', /^policy-header/, () => 'No header turns tools off'],
];

function pageDiagnoses(page: Survey): Diagnosis[] {
  const { problem, tools, pageErrors, writes } = page;
  const found: Diagnosis[] = [];
  for (const [subject, codes, describe] of REQUIREMENTS) {
    if (problem && codes.test(problem.code))
      return [...found, advise('problem', subject, problem.message, problem.next)];
    found.push(fine(subject, describe(page)));
  }
  const errors = pageErrors.filter((error) => !problem?.message.includes(error));
  if (pageErrors.length === 0) found.push(fine('Page errors', 'None'));
  for (const error of errors) {
    const fix = 'Mend it: the tools that come after it in its script are not registered.';
    found.push(advise('warning', 'Page errors', error, fix));
  }
  for (const event of writes) {
    const message = `The page sends \`${requestLine(event)}\` as it opens. That was blocked here.`;
    const line = patternToExcuse(event, NO_RULES);
    const fix = line
      ? `If it changes nothing, add \`site: { reads: ${spellPatterns([line])} }\`.`
      : 'Check that it commits nothing. No line is proposed for it, since that could hide an early order.';
    found.push(advise('warning', 'Writes', message, fix));
  }
  const names = tools.map(({ name }) => name).join(', ');
  if (problem) found.push(advise('problem', 'Catalog', problem.message, problem.next));
  else found.push(fine('Catalog', `${count(tools.length, 'tool')}: ${names}`));
  return [
    ...found,
    ...catalogFaults(tools).map(({ message, fix }) => advise('warning', 'Catalog', message, fix)),
    ...providerDiagnoses(tools),
  ];
}
