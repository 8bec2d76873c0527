import { EnvironmentError } from '../base/errors.js';
import { count } from '../base/text.js';
import { launchBrowser } from '../browser/chromium/launch.js';
import { PROVIDERS } from '../models/providers.js';
import { RunResources } from '../run/resources.js';
import { DEFAULT_TIMEOUTS } from '../suite/schema/suite.js';
import { catalogFaults } from './catalog-faults.js';
import { survey, type Survey } from './survey.js';

/** The outcome of one look. Only `problem` keeps a run from working. */
export interface Diagnosis {
  subject: string;
  state: 'fine' | 'note' | 'warning' | 'problem';
  message: string;
  fix?: string;
}

export interface DoctorOptions {
  storageState?: string | undefined;
  allowHost?: string[] | undefined;
}

/** Looks at this machine and then, if it can, at a page. */
export async function* diagnose(url: string | undefined, options: DoctorOptions): AsyncGenerator<Diagnosis> {
  yield nodeDiagnosis(process.versions.node);
  const browser = await browserDiagnosis();
  yield browser;
  yield* keyDiagnoses(process.env);
  if (url === undefined || browser.state === 'problem') return;
  const site = { url, storageState: options.storageState };
  const waitMs = DEFAULT_TIMEOUTS.catalog;
  const { signal } = new AbortController();
  const run = new RunResources({ out: '', blockWrites: true, allowHost: options.allowHost, signal });
  yield* pageDiagnoses(await survey(url, { run, site, waitMs }).finally(() => run.close()));
}

export function nodeDiagnosis(version: string): Diagnosis {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const fits = major === 20 ? minor >= 19 : major === 22 ? minor >= 12 : major > 22;
  if (fits) return { subject: 'Node', state: 'fine', message: version };
  return {
    subject: 'Node',
    state: 'problem',
    message: `${version} is too old.`,
    fix: 'Install Node 20.19, or 22.12 or later.',
  };
}

async function browserDiagnosis(): Promise<Diagnosis> {
  try {
    const browser = await launchBrowser({ verify: true });
    await browser.close();
    return {
      subject: 'Browser',
      state: 'fine',
      message: `Chromium ${browser.version()}, with native WebMCP`,
    };
  } catch (error) {
    if (!(error instanceof EnvironmentError)) throw error;
    return { subject: 'Browser', state: 'problem', message: error.message, fix: error.next };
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
    return [
      {
        subject: 'Keys',
        state: 'note',
        message: 'None is set, and the scripted agent needs none.',
        fix: `For a model, set one of ${usual.join(', ')}, or put it in .env.`,
      },
    ];
  }
  return set.map((name) =>
    /^[!#-&(-~]+$/.test(env[name]?.trim() ?? '')
      ? { subject: 'Keys', state: 'fine', message: `${name} is set` }
      : {
          subject: 'Keys',
          state: 'warning',
          message: `${name} holds a space, a quote or another sign that no key has.`,
          fix: 'Copy the key again, alone.',
        },
  );
}

/** What must hold for a page to offer tools, in order, each with the causes that say that it doesn't. */
const STAGES: [subject: string, causes: RegExp, fine: (page: Survey) => string][] = [
  ['Site', /^(?:site-|certificate|timeout|browser|watcher)/, ({ url }) => `${url} answers`],
  ['Origin', /^insecure-origin/, () => 'A secure context'],
  ['WebMCP', /^no-webmcp/, () => 'The page has `document.modelContext`'],
  ['Policy', /^policy-header/, () => 'No header turns tools off'],
];

function pageDiagnoses(page: Survey): Diagnosis[] {
  const { problem, tools, pageErrors, writes } = page;
  const found: Diagnosis[] = [];
  const failing = (subject: string, { message, next }: EnvironmentError): Diagnosis => ({
    subject,
    state: 'problem',
    message,
    fix: next,
  });
  for (const [subject, causes, fine] of STAGES) {
    if (problem && causes.test(problem.code)) return [...found, failing(subject, problem)];
    found.push({ subject, state: 'fine', message: fine(page) });
  }
  const warning = (subject: string, message: string, fix: string): Diagnosis => ({
    subject,
    state: 'warning',
    message,
    fix,
  });
  const errors = pageErrors.filter((error) => !problem?.message.includes(error));
  return [
    ...found,
    ...(pageErrors.length === 0 ? [{ subject: 'Page errors', state: 'fine', message: 'None' } as const] : []),
    ...errors.map((error) =>
      warning(
        'Page errors',
        error,
        'Mend it: the tools that come after it in its script are not registered.',
      ),
    ),
    ...writes.map((write) =>
      warning(
        'Writes',
        `The page sends \`${write}\` as it opens. That was blocked here.`,
        `If it changes nothing, add \`writes: { ignore: [${write}] }\` to your suite.`,
      ),
    ),
    problem
      ? failing('Catalog', problem)
      : {
          subject: 'Catalog',
          state: 'fine',
          message: `${count(tools.length, 'tool')}: ${tools.map(({ name }) => name).join(', ')}`,
        },
    ...catalogFaults(tools).map(({ message, fix }) => warning('Catalog', message, fix)),
  ];
}
