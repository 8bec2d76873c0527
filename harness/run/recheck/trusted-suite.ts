import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.js';
import { getOrAdd } from '../../base/group.js';
import { runsJavascript } from '../../checks/assertions/javascript.js';
import type { AttemptRecord } from '../../record/record.js';
import type { Suite } from '../../suite/schema/suite.js';
import { scenarioVersion } from '../../suite/version.js';

/** Keyed by the stored suite and not by its name, so that a later check in this process reads the file again. */
const loaded = new WeakMap<Suite, Promise<Suite | undefined>>();

/**
 * The suite that may evaluate a stored attempt again. A run can come from anywhere, so a suite that would run code or
 * send keys to a judge is never taken from it: the user's own file is used, and must still match.
 */
export async function trustedSuite(stored: Suite, record: AttemptRecord): Promise<Suite> {
  const id = record.judgedAs ?? record.scenario;
  const steps = stored.scenarios.find((scenario) => scenario.id === id)?.steps ?? [];
  if (!steps.some(runsJavascript) && !stored.judges) return stored;

  const own = await getOrAdd(loaded, stored, () => ownFile(stored.name, record));
  const scenario = own?.scenarios.find((each) => each.id === id);
  if (own && (!scenario ? steps.length === 0 : scenarioVersion(scenario, own) === record.scenarioVersion))
    return own;
  throw new UserError(
    'input',
    `The scenario \`${id}\` runs JavaScript or asks a judge, and ${stored.name} is not here as it was then.`,
    'Name a suite that you trust with `--suite`.',
  );
}

async function ownFile(name: string, { tracePath }: AttemptRecord): Promise<Suite | undefined> {
  const releaseFolder = path.resolve(tracePath ?? '.', '../../../..');
  if (!existsSync(name) || (tracePath !== null && path.resolve(name).startsWith(releaseFolder + path.sep)))
    return undefined;
  return (await import('../../suite/load/index.js')).loadForChecking(name)[0];
}
