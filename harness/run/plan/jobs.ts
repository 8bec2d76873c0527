import type { Agent } from '../../agents/agent.js';
import { agentNamed } from '../../agents/registry.js';
import { scriptedAgent } from '../../agents/scripted.js';
import { UserError } from '../../base/errors.js';
import { distinct } from '../../base/group.js';
import { formatNumber, LIMITS } from '../../base/limits.js';
import { compilePattern, testPattern } from '../../base/regex.js';
import { didYouMean, suggest } from '../../base/text.js';
import type { LoggedRequest } from '../../browser/watcher/write-log.js';
import type { RunRequest } from '../../store/layout.js';
import { regexProblem } from '../../suite/patterns/value-pattern.js';
import type { Scenario, Suite } from '../../suite/schema/suite.js';
import type { Recorder } from '../../trace/recorder.js';
import type { Actor } from '../../trace/events.js';

/** One attempt that a run means to make. */
export interface Job {
  suite: Suite;
  scenario: Scenario;
  agent: Agent;
  /** The system prompt, under its name in the suite. */
  prompt?: { name: string; text: string } | undefined;
  attempt: number;
  /** Evaluates it with the checks that need no scenario, as for an MCP client that was given no task. */
  unscripted?: boolean;
  /** The values that were filled in from the environment. */
  secrets?: string[];
  /** A session that has taken place already, and is only evaluated. */
  recorded?: Pick<Recorder, 'trace' | 'secrets'>;
  /** Picks the requests that get an empty success and are not sent. It takes the place of `--block-writes`. */
  holdsBack?: ((request: LoggedRequest, actor: Actor) => boolean) | undefined;
}

interface Selection extends Pick<
  RunRequest,
  'agentCwd' | 'agentBrowser' | 'prompt' | 'scenario' | 'grep' | 'tag' | 'repeat'
> {
  /** By default a suite's own, or else the scripted one. */
  agent?: (string | Agent)[] | undefined;
}

/** Scenarios × agents × system prompts × repeats. */
export async function planJobs(suites: Suite[], selection: Selection): Promise<Job[]> {
  const picked = pickScenarios(suites, selection);
  const jobs: Job[] = [];
  for (const suite of suites.filter(({ scenarios }) => scenarios.some((scenario) => picked.has(scenario)))) {
    const agents = await Promise.all(
      distinct(selection.agent ?? suite.defaultAgents ?? [scriptedAgent.name]).map(async (agent) =>
        withBrowser(
          typeof agent === 'string' ? await agentNamed(agent, suite, selection.agentCwd) : agent,
          suite,
          selection.agentBrowser,
        ),
      ),
    );
    const prompts = pickPrompts(suite, selection.prompt);
    for (const scenario of suite.scenarios.filter((each) => picked.has(each))) {
      const plays = ({ name }: Agent): boolean =>
        !suite.defaultAgents?.includes(name) || (scenario.agents?.includes(name) ?? true);
      const variants = agents
        .filter(plays)
        .flatMap((agent) =>
          agent.readsNoPrompt || prompts.length === 0
            ? [{ agent }]
            : prompts.map((prompt) => ({ agent, prompt })),
        );
      if (jobs.length + variants.length * (selection.repeat ?? 1) > LIMITS.attempts)
        throw new UserError(
          'usage',
          `That is more than ${formatNumber(LIMITS.attempts)} attempts.`,
          'Lower `--repeat`, or make several runs.',
        );
      for (const variant of variants)
        for (let attempt = 1; attempt <= (selection.repeat ?? 1); attempt++)
          jobs.push({ suite, scenario, ...variant, attempt });
    }
  }
  return jobs;
}

/** `isAsked` is `--agent-browser`. */
export function withBrowser(agent: Agent, suite: Suite, isAsked: boolean | undefined): Agent {
  const browser = agent.browser ?? (isAsked || undefined);
  if (browser && !suite.site)
    throw new UserError(
      'usage',
      `The agent \`${agent.name}\` is to share the browser, but ${suite.name} has no site.`,
      'Give the suite a `site`, or do without `browser` and `--agent-browser`.',
    );
  return browser === agent.browser ? agent : { ...agent, start: (context) => agent.start(context), browser };
}

function pickScenarios(suites: Suite[], { scenario: ids, grep, tag }: Selection): Set<Scenario> {
  const problem = grep === undefined ? undefined : regexProblem(grep);
  if (problem !== undefined) throw new UserError('usage', `--grep ${problem}`);
  const all = suites.flatMap((suite) => suite.scenarios);
  const tags = distinct(all.flatMap((scenario) => scenario.tags));
  const unknown = tag?.find((each) => !tags.includes(each));
  if (unknown !== undefined)
    throw new UserError('usage', `No scenario has the tag \`${unknown}\`. ${suggest(unknown, tags)}`);
  const known = all.map(({ id }) => id);
  const unknownId = ids?.find((id) => !known.includes(id));
  if (unknownId !== undefined)
    throw new UserError('usage', `There is no scenario \`${unknownId}\`. ${suggest(unknownId, known)}`);
  const pattern = compilePattern(grep ?? '');
  const picked = all
    .filter(({ id }) => !ids || ids.includes(id))
    .filter((scenario) => !tag || tag.some((each) => scenario.tags.includes(each)))
    .filter(
      (scenario) =>
        grep === undefined || [scenario.id, ...scenario.tags].some((text) => testPattern(pattern, text)),
    );
  if (picked.length > 0) return new Set(picked);
  if (grep === undefined) throw new UserError('usage', 'No scenario has both that id and that tag.');
  throw new UserError(
    'usage',
    `No scenario's id or tag matches --grep ${grep}.${didYouMean(grep, [...known, ...tags])}`,
  );
}

function pickPrompts(
  { name: suite, prompts }: Suite,
  wanted: string[] | undefined,
): NonNullable<Job['prompt']>[] {
  const unknown = wanted?.find((name) => !Object.hasOwn(prompts, name));
  if (unknown !== undefined)
    throw new UserError(
      'usage',
      `${suite} has no prompt \`${unknown}\`. ${suggest(unknown, Object.keys(prompts))}`,
    );
  return Object.entries(prompts).flatMap(([name, text]) =>
    !wanted || wanted.includes(name) ? [{ name, text }] : [],
  );
}
