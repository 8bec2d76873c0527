import { UserError } from '../../base/errors.js';
import { fillEnvironment } from '../../suite/environment.js';
import { isWebAddress } from '../../suite/load/site.js';
import type { Site } from '../../suite/schema/suite.js';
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
    suite: { ...suite, site: suite.site && filledSite(suite.site, suite.name, addSecret) },
    scenario: fillEnvironment(scenario, `The scenario \`${scenario.id}\``, addSecret),
    secrets,
  };
}

export function skipOf({ scenario, agent }: Job): string | undefined {
  return scenario.skip ?? agent.skip;
}

function filledSite(
  { url: written, start, storageState, locale, timezoneId, ...rest }: Site,
  name: string,
  addSecret: (value: string) => void,
): Site {
  // The site's host and port are no secret, but a password or a query in its address may be.
  const url = fillEnvironment(written, name, (value, before) => {
    if (/\?|\/\/[^/]*:$/.test(before) && !/^\d{2,5}$/.test(value)) addSecret(value);
  });
  if (!isWebAddress(url.replace('{port}', '80')))
    throw new UserError(
      'usage',
      `${name}: \`${written}\` gives no whole address that starts with http:// or https://.`,
    );
  // The shell fills the start command itself.
  return {
    ...fillEnvironment(rest, name, addSecret),
    ...fillEnvironment({ storageState, locale, timezoneId }, name, () => {}),
    url,
    start,
  };
}
