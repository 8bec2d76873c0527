import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { EnvironmentError, firstLineOf, UserError } from '../base/errors.js';
import { slugOf } from '../base/text.js';
import { PACKAGE_FOLDER } from '../base/version.js';
import { RunResources } from '../run/resources.js';
import { escapeReferences } from '../suite/environment.js';
import { Secrets } from '../trace/secrets.js';
import { crawl, type Crawl } from './crawl.js';
import { freeName } from './free-name.js';
import { propose, type Proposal } from './propose.js';
import { suiteText } from './suite-text.js';

export interface InitOptions {
  file?: string | undefined;
  maxPages: number;
  storageState?: string | undefined;
  allowHost?: string[] | undefined;
}

interface Initialised {
  file: string;
  proposal: Proposal;
  /** The environment variable that replaces the address, if the address held a secret. */
  variable: string | undefined;
}

const URL_VARIABLE = 'SITE_URL';

/** Looks at a site with every write blocked, and writes a suite that passes on it. It replaces no file. */
export async function initSuite(
  url: string,
  options: InitOptions,
  onCrawled: (found: Crawl) => void,
): Promise<Initialised> {
  const { storageState, allowHost } = options;
  const { signal } = new AbortController();
  if (options.file !== undefined && existsSync(options.file))
    throw new UserError('usage', `${options.file} exists already.`, 'Choose another `--file`.');
  const site = { url, storageState };
  const run = new RunResources({
    out: '',
    release: 'init',
    revision: 'init',
    blockWrites: true,
    allowHost,
    signal,
  });
  try {
    const found = await crawl({ run, site }, options.maxPages);
    const cause = found.pages[0]?.problem;
    if (cause && found.pages.every(({ tools }) => tools.length === 0)) throw cause;
    onCrawled(found);
    const proposal = await propose(found.pages, site, run);
    const tried = [...proposal.catalogs, ...proposal.reads];
    if (tried.every(({ problem }) => problem !== undefined))
      throw new EnvironmentError(
        'site-error',
        `No scenario passed on this site. ${tried[0]?.problem}`,
        'Mend that, and run `init` again.',
      );

    const file = options.file ?? defaultFile(url);
    const from = (target: string): string =>
      path.relative(path.dirname(file), target).replaceAll(path.sep, '/');
    const variable = new Secrets().redact(url) === url ? undefined : URL_VARIABLE;
    const heading = {
      schema: from(path.join(PACKAGE_FOLDER, 'dist/suite.schema.json')),
      site: {
        url: variable ? `\${${variable}}` : escapeReferences(url),
        storageState: storageState && from(storageState),
      },
    };
    save(file, suiteText(heading, proposal));
    return { file, proposal, variable };
  } finally {
    await run.close();
  }
}

function defaultFile(url: string): string {
  const { hostname } = new URL(url);
  const name = /^(?:localhost|[\d.]+|\[.*)$/.test(hostname) ? 'site' : slugOf(hostname);
  return `${freeName(`scenarios/${name}`, (base) => existsSync(`${base}.yaml`))}.yaml`;
}

function save(file: string, text: string): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    throw new UserError('usage', `${file} can't be written: ${firstLineOf(error)}`);
  }
}
