import type { Agent } from '../agents/agent.js';
import { UserError } from '../base/errors.js';
import { compilePattern, testPattern } from '../base/regex.js';
import { nearest } from '../base/text.js';
import type { Scenario, Site, Suite } from '../suite/schema.js';
import { regexProblem } from '../suite/value-pattern.js';

export type SiteSuite = Suite & { site: Site };

/** One attempt that a run means to make. */
export interface Job {
  suite: SiteSuite;
  scenario: Scenario;
  agent: Agent;
  attempt: number;
}

/** Scenarios × agents × repeats. `grep` picks scenarios by id or tag. */
export function planJobs(suites: Suite[], agents: Agent[], repeat: number, grep: string | undefined): Job[] {
  const problem = grep === undefined ? undefined : regexProblem(grep);
  if (problem !== undefined) throw new UserError('usage', `--grep ${problem}`);
  const pattern = compilePattern(grep ?? '');
  const picked = ({ id, tags }: Scenario): boolean =>
    grep === undefined || [id, ...tags].some((text) => testPattern(pattern, text));
  const jobs = suites.map(withSite).flatMap((suite) =>
    suite.scenarios.filter(picked).flatMap((scenario) =>
      agents.flatMap((agent) =>
        Array.from({ length: repeat }, (_unused, index) => ({
          suite,
          scenario,
          agent,
          attempt: index + 1,
        })),
      ),
    ),
  );
  if (jobs.length > 0) return jobs;
  const likely = nearest(
    grep ?? '',
    suites.flatMap((suite) => suite.scenarios.flatMap(({ id, tags }) => [id, ...tags])),
  );
  throw new UserError(
    'usage',
    `No scenario's id or tag matches --grep ${grep}.${likely === undefined ? '' : ` Did you mean \`${likely}\`?`}`,
  );
}

function withSite(suite: Suite): SiteSuite {
  if (suite.site) return { ...suite, site: suite.site };
  throw new UserError('suite', `${suite.name}: the suite names no site.`, 'Add `site.url`, or pass `--url`.');
}
