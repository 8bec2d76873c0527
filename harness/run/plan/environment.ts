import { UserError } from '../../base/errors.js';
import { mapValues } from '../../base/json.js';
import { isFolder } from '../../base/paths.js';
import { fillEnvironment, fillPath } from '../../suite/environment.js';
import { isWebAddress } from '../../suite/load/site.js';
import type { Site } from '../../suite/schema/suite.js';
import { Secrets } from '../../trace/secrets.js';
import type { Job } from './jobs.js';

/**
 * A job as it is played, with each `${NAME}` filled from the environment. Plans, versions and stored suites are made
 * from the job as it was written, so they hold no such value and are the same on every machine.
 */
export function withEnvironment(job: Job): Job {
  const { suite, scenario } = job;
  if (skipOf(job) !== undefined) return job;
  const secrets: string[] = [];
  const addSecret = (value: string): void => void secrets.push(value);
  return {
    ...job,
    suite: {
      ...suite,
      site: suite.site && filledSite(suite.site, suite.name, addSecret),
      contracts:
        suite.contracts &&
        mapValues(suite.contracts, (contract, name) =>
          name === scenario.contract && contract.seed !== undefined
            ? { ...contract, seed: filledFolder(contract.seed, suite.name) }
            : contract,
        ),
    },
    scenario: fillEnvironment(scenario, `The scenario \`${scenario.id}\``, addSecret),
    secrets,
  };
}

export function skipOf({ scenario, agent }: Job): string | undefined {
  return scenario.skip ?? agent.skip;
}

function filledSite(
  { url: written, start, cwd, storageState, locale, timezoneId, ...rest }: Site,
  name: string,
  addSecret: (value: string) => void,
): Site {
  // The site's host and port are no secret, but a query in its address may be.
  const fill = (part: string): string =>
    fillEnvironment(part, name, (value, before) => {
      if (before.includes('?') && !/^\d{2,5}$/.test(value)) addSecret(value);
    });
  const [, scheme = '', login = '', address = written] =
    /^(https?:\/\/)([^/?#]*@)(.*)$/is.exec(written) ?? [];
  // A password from the environment may have signs that would end that part of an address.
  const url = scheme + fill(login).replace(/[/?#\\\s]/g, encodeURIComponent) + fill(address);
  if (!isWebAddress(url.replace('{port}', '80')))
    throw new UserError(
      'usage',
      `${name}: \`${new Secrets().redact(written)}\` gives no whole address that starts with http:// or https://.`,
    );
  // The shell fills the start command itself.
  return {
    ...fillEnvironment(rest, name, addSecret),
    ...fillEnvironment({ storageState, locale, timezoneId }, name, () => {}),
    url,
    start,
    cwd: cwd === undefined ? undefined : filledFolder(cwd, name),
  };
}

function filledFolder(written: string, name: string): string {
  const folder = fillPath(written, name);
  if (isFolder(folder)) return folder;
  throw new UserError('usage', `${name}: \`${written}\` gives ${folder}, and there is no such folder.`);
}
