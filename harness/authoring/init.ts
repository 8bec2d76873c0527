import { existsSync } from 'node:fs';
import { EnvironmentError, UserError } from '../base/errors.js';
import { RunResources } from '../run/resources.js';
import { crawl, type Crawl } from './crawl.js';
import { freeName } from './free-name.js';
import { holdingBack } from './gates/hold-back.js';
import { propose, type Proposal } from './propose.js';
import { headingFor, saveSuite, suiteNameFor } from './suite-file.js';
import { suiteText } from './suite-text.js';

export interface InitOptions {
  file?: string | undefined;
  maxPages: number;
  allowWrites?: boolean | undefined;
  storageState?: string | undefined;
  allowHost?: string[] | undefined;
}

interface Initialised {
  file: string;
  proposal: Proposal;
  /** The environment variable that replaces the address, if the address held a secret. */
  variable: string | undefined;
}

/** Tries a site's tools with its writes held back, and writes a suite that passes on it. It replaces no file. */
export async function initSuite(
  url: string,
  options: InitOptions,
  onCrawled: (found: Crawl) => void,
): Promise<Initialised> {
  const { storageState, allowHost, allowWrites = false } = options;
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
    const visitor = { run, site, holdsBack: holdingBack(allowWrites) };
    const found = await crawl({ ...visitor, pressesButtons: true }, options.maxPages);
    const cause = found.pages[0]?.problem;
    if (cause && found.pages.every(({ tools }) => tools.length === 0)) throw cause;
    onCrawled(found);
    const proposal = await propose(found.pages, visitor, allowWrites);
    const tried = [...proposal.catalogs, ...proposal.calls];
    if (tried.every(({ problem }) => problem !== undefined))
      throw new EnvironmentError(
        'site-error',
        `No scenario passed on this site. ${tried[0]?.problem}`,
        'Mend that, and run `init` again.',
      );

    const file = options.file ?? `${freeName(suiteNameFor(url), (base) => existsSync(`${base}.yaml`))}.yaml`;
    const heading = headingFor(file, url, storageState);
    saveSuite(file, suiteText(heading, proposal), 'wx');
    return { file, proposal, variable: heading.variable };
  } finally {
    await run.close();
  }
}
