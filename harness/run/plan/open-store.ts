import { UserError } from '../../base/errors.js';
import { distinct } from '../../base/group.js';
import { fingerprint } from '../../base/hash.js';
import { differences } from '../../base/json.js';
import type { PlannedAttempt } from '../../record/record.js';
import { shardOf, type Manifest, type RunRequest, type Shards } from '../../store/layout.js';
import { noticesOf, type VerifiedRun } from '../../store/run-set.js';
import { RunWriter } from '../../store/run-writer.js';
import type { SuiteScope } from '../../store/scope.js';
import { toStoredSuite } from '../../store/stored-suite.js';
import type { PlainSuite, Suite } from '../../suite/schema/suite.js';

/** What a run means to do, before it has a folder. */
interface RunPlan {
  id: string;
  release: string;
  browser: string | null;
  /** The attempts of all shards. */
  plan: PlannedAttempt[];
  suites: Suite[];
  scope: SuiteScope[] | undefined;
  request: RunRequest | undefined;
}

export function openStore(out: string, runPlan: RunPlan): RunWriter {
  const suites = runPlan.suites.map(toStoredSuite);
  return RunWriter.create(out, { ...runPlan, ...shardPlanOf(runPlan), suites });
}

/** Opens a run that was cut short, provided that the rest would test the same thing in the same way. */
export function reopenStore(stored: VerifiedRun, runPlan: RunPlan): RunWriter {
  const difference = differenceOf(stored.manifest, runPlan);
  if (difference !== undefined)
    throw new UserError(
      'usage',
      `${stored.dir} can't be resumed: ${difference}.`,
      'Start a new run instead.',
    );
  const writer = RunWriter.reopen(stored.dir, runPlan.browser);
  // The new seal can't prove that the earlier records are unedited, so the lost seal stays on record.
  for (const { kind, message } of noticesOf(stored))
    if (kind === 'seal-lost') writer.addNotice('remark', `${message} It was sealed anew by --resume.`);
  return writer;
}

function shardPlanOf({ plan, request }: RunPlan): { plan: PlannedAttempt[]; shards?: Shards } {
  if (!request?.shard) return { plan };
  const { index, total } = request.shard;
  const key = fingerprint([total, plan.map((planned) => ({ ...planned, id: undefined }))]);
  return {
    plan: plan.filter((planned) => shardOf(planned, total) === index),
    shards: {
      key,
      total,
      held: [index],
      others: plan.filter((planned) => shardOf(planned, total) !== index),
    },
  };
}

function differenceOf(was: Manifest, now: RunPlan): string | undefined {
  if (was.release !== now.release) return `it is of the release ${was.release}, and this is ${now.release}`;
  const { plan } = shardPlanOf(now);
  const [before, after] = [was.plan, plan].map((each) =>
    distinct(each.map(({ revision }) => revision)).join(', '),
  );
  // The site's address and the time limits may differ, since they don't change what is tested.
  const comparable = (suites: PlainSuite[]): unknown =>
    Object.fromEntries(
      suites.map((suite) => [
        suite.name,
        { ...suite, site: suite.site && { ...suite.site, url: undefined }, timeouts: undefined },
      ]),
    );
  const [edit] = differences(comparable(was.suites), comparable(now.suites.map(toStoredSuite)));
  if (edit) return `its suites are not the same any more, at \`${edit.path}\``;
  if (before !== after && plan.length > 0) return `it is of the revision ${before}, and this is ${after}`;
  return differences(was.plan, plan).length > 0
    ? 'these flags pick other scenarios, agents, repeats or another shard than it had'
    : undefined;
}
