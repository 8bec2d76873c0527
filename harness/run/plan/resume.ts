import { UserError } from '../../base/errors.js';
import type { RunRequest } from '../../store/layout.js';
import { assertUnedited, verifyRun, type VerifiedRun } from '../../store/run-set.js';
import { readRun } from '../../store/run-reader.js';
import { REDACTED } from '../../trace/secrets.js';

/** Reads the run to resume. It keeps its stored flags, except those that are given again. */
export function resumeOf(dir: string, given: RunRequest): { request: RunRequest; resuming: VerifiedRun } {
  const resuming = verifyRun(readRun(dir));
  assertUnedited(resuming, 'Start a new run instead.');
  const { manifest } = resuming;
  const stored = manifest.request;
  if (!stored || manifest.mergedFrom)
    throw new UserError('usage', `${dir} was not made by \`stopline run\`, so it can't be resumed.`);
  // A run's folder may come from anywhere, so no command in it is run unless the user names it too.
  if (!given.agent && stored.agent?.some((name) => /^(?:exec|acp):/.test(name)))
    throw new UserError('usage', `The agent of ${dir} is a command.`, 'Give its `--agent` again.');
  if (!given.url && stored.url?.includes(REDACTED))
    throw new UserError(
      'usage',
      `The address of ${dir} held a secret, which was not stored.`,
      'Give its `--url` again.',
    );
  const targets = given.targets.length > 0 ? given.targets : stored.targets;
  return { request: { ...stored, ...given, targets }, resuming };
}
