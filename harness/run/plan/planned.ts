import { fromWorkingFolder } from '../../base/paths.js';
import type { PlannedAttempt } from '../../record/record.js';
import { withoutReferences } from '../../suite/environment.js';
import { scenarioVersion } from '../../suite/version.js';
import type { Secrets } from '../../trace/secrets.js';
import type { Identity } from '../site/identity.js';
import type { Job } from './jobs.js';

/** A job's entry in the plan. Pass the job as written, with no values from the environment filled in. */
export function plannedOf(
  job: Job,
  id: string,
  { release, revision }: Identity,
  secrets: Secrets,
): PlannedAttempt {
  const { suite, scenario, agent, prompt, attempt } = job;
  return {
    id,
    suite: suite.name,
    scenario: scenario.id,
    scenarioVersion: scenarioVersion(scenario, suite),
    tags: scenario.tags,
    category: scenario.category,
    agent: secrets.redact(agent.name),
    cwd: agent.cwd && fromWorkingFolder(agent.cwd),
    browser: agent.browser,
    prompt: prompt?.name,
    attempt,
    release,
    revision,
    startPath: secrets.redact(startPathOf(job)),
  };
}

function startPathOf({ suite: { site }, scenario }: Job): string {
  if (!site) return '';
  // The origin may hold `{port}` or a variable, so a stand-in is used to resolve the path.
  const base = `http://site${withoutReferences(site.url, '').replace(/^(?:https?:\/\/)?[^/?#]*/i, '')}`;
  const written = scenario.path ?? '';
  if (!URL.canParse(written, base)) return written;
  const { pathname, search, hash } = new URL(written, base);
  return pathname + search + hash;
}
