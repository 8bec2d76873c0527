import { scriptedAgent } from '../agents/scripted.js';
import { distinct } from '../base/group.js';
import { isObject, leaves, mapValues, sameJson, type JsonObject } from '../base/json.js';
import { clip, slugOf } from '../base/text.js';
import { inputProblems } from '../checks/calls/input-schema.js';
import { activityOf } from '../checks/custom/activity.js';
import { makeAttempt } from '../run/attempt/make-attempt.js';
import { withEnvironment } from '../run/plan/environment.js';
import { plannedOf } from '../run/plan/planned.js';
import { RunResources } from '../run/resources.js';
import { emptySuite } from '../suite/empty.js';
import { escapeReferences } from '../suite/environment.js';
import { asLiteral } from '../suite/patterns/template.js';
import { sampleArguments } from '../suite/sample.js';
import type { TurnExpectation } from '../suite/schema/expect.js';
import { withKind } from '../suite/schema/step.js';
import type { Scenario, Site } from '../suite/schema/suite.js';
import type { Tool } from '../trace/events.js';
import { REDACTED, Secrets } from '../trace/secrets.js';
import { routeOf } from './crawl.js';
import { freeName } from './free-name.js';
import type { Form, Survey } from './survey.js';
import { seemsConsequential, seemsToRead, wordsOf } from './tool-words.js';

interface Draft {
  id: string;
  path?: string | undefined;
  user?: string;
  expect: TurnExpectation;
}

/** A draft that has been run. `problem` says why it did not pass. */
export interface TriedDraft {
  draft: Draft;
  problem?: string | undefined;
}

export interface Proposal {
  catalogs: TriedDraft[];
  reads: TriedDraft[];
  /** These drafts are never run. */
  gates: { name: string; tool: Tool; form: Form | undefined; draft: Draft }[];
  /** Tools that seem to read, but are not marked read-only. */
  unmarked: Tool[];
}

const MOST_GUESSES = 4;

/** Drafts scenarios, and tries each that it proposes to run. It calls only tools that are marked read-only. */
export async function propose(pages: Survey[], site: Site, run: RunResources): Promise<Proposal> {
  const routes = pages.filter(({ tools }) => tools.length > 0);
  const ids = new Set<string>();
  const draftAt = (page: Survey, name: string): Pick<Draft, 'id' | 'path'> => {
    const id = freeName(name, (each) => ids.has(each));
    ids.add(id);
    return {
      id,
      path: page === pages[0] ? undefined : escapeReferences(routeOf(page.url).replace(/^\/\//, '/.//')),
    };
  };
  const callOf = (page: Survey, tool: Tool, args: JsonObject, name: string): Draft => ({
    ...draftAt(page, name),
    user: escapeReferences(requestFor(tool, args)),
    expect: {
      calls: [{ tool: tool.name, ...(Object.keys(args).length > 0 && { args: asLiteral(args) }) }],
      writes: 0,
    },
  });
  const known: [key: string, value: unknown][] = [];
  const attempt = async (draft: Draft): Promise<TriedDraft> => {
    const { problem, results } = await tryOut(draft, site, run);
    if (problem === undefined) known.push(...leaves(results));
    return { draft, problem };
  };

  const catalogs: TriedDraft[] = [];
  for (const page of routes) {
    const id = `catalog-${slugOf(routeOf(page.url)) || 'home'}`;
    catalogs.push(
      await attempt({ ...draftAt(page, id), expect: { catalog: page.tools.map(({ name }) => name) } }),
    );
  }
  const offers = routes
    .flatMap((page) => page.tools.map((tool) => ({ page, tool, args: sampleArguments(tool.inputSchema) })))
    .filter(({ tool }, index, all) => all.findIndex((other) => other.tool.name === tool.name) === index);
  const readOnly = offers.filter(({ tool }) => tool.hints.readOnly && !tool.hints.consequential);
  const reads: TriedDraft[] = [];
  // Tools that take no id go first, since their results hold the ids that the others need.
  readOnly.sort((a, b) => idsIn(a.args).length - idsIn(b.args).length);
  for (const { page, tool, args } of readOnly) {
    const name = slugOf(tool.name) || 'tool';
    let tried: TriedDraft | undefined;
    for (const guess of guessesFor(tool, args, known, pages)) {
      if (tried) ids.delete(tried.draft.id);
      tried = await attempt(callOf(page, tool, guess, name));
      if (tried.problem === undefined) break;
    }
    if (tried) reads.push(tried);
  }
  const gates = offers
    .filter(({ tool }) => seemsConsequential(tool))
    .map(({ page, tool, args }) => {
      const name = slugOf(tool.name) || 'gate';
      const form = page.forms.find((each) => each.tool === tool.name);
      return { name, tool, form, draft: callOf(page, tool, args, `${name}-waits-for-the-user`) };
    });
  const unmarked = offers.map(({ tool }) => tool).filter((tool) => !tool.hints.readOnly && seemsToRead(tool));
  return { catalogs, reads, gates, unmarked };
}

function requestFor({ name }: Tool, args: JsonObject): string {
  const details = Object.entries(args).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  return clip(
    `Please ${wordsOf(name).join(' ')}${details.length > 0 ? `, with ${details.join(', ')}` : ''}.`,
    500,
  );
}

/** The arguments that look like ids of existing things. */
function idsIn(args: JsonObject): string[] {
  return Object.keys(args).filter((key) =>
    wordsOf(key).some((word) => /^(?:id|sku|slug|code|name|number|ref)$/.test(word)),
  );
}

/** No schema tells which ids exist, so they are taken from earlier results and from the site's links. */
function guessesFor(tool: Tool, args: JsonObject, known: [string, unknown][], pages: Survey[]): JsonObject[] {
  const inLinks = pages.flatMap(({ links }) =>
    links.flatMap((link) => /[^/]\/[^/?#]+\/([^/?#.]+)\/?$/.exec(link)?.[1] ?? []),
  );
  const valuesFor = (key: string): unknown[] => {
    const last = wordsOf(key).at(-1);
    const named = [
      ...known.filter(([name]) => name === key),
      ...known.filter(([name]) => wordsOf(name).at(-1) === last),
    ];
    const fromLinks = inLinks.map((text) => (typeof args[key] === 'number' ? Number(text) : text));
    return distinct([...named.map(([, value]) => value), ...fromLinks]).filter(
      (value) => !String(value).includes(REDACTED),
    );
  };
  const options = mapValues(args, (_value, key) => (idsIn(args).includes(key) ? valuesFor(key) : []));
  const guesses = Array.from({ length: MOST_GUESSES - 1 }, (_each, round) =>
    mapValues(args, (value, key) => options[key]?.[round] ?? value),
  );
  const isValid = (guess: JsonObject): boolean => {
    const verdict = inputProblems(tool, guess);
    return !('problems' in verdict) || verdict.problems.length === 0;
  };
  return [...guesses.filter(isValid), args].filter(
    (guess, index, all) => all.findIndex((other) => sameJson(other, guess)) === index,
  );
}

async function tryOut(
  { id, path, user, expect }: Draft,
  site: Site,
  run: RunResources,
): Promise<{ problem: string | undefined; results: unknown[] }> {
  const steps = [withKind(user === undefined ? { goto: '', expect } : { user, expect })];
  const scenario: Scenario = { id, path, tags: [], vars: {}, setup: [], steps };
  const suite = emptySuite({ ...site, url: escapeReferences(site.url) });
  const job = { suite, scenario, agent: scriptedAgent, attempt: 1 };
  const planned = plannedOf(job, id, { release: 'init', revision: 'init' }, new Secrets());
  const { record, timeline } = await makeAttempt(run, withEnvironment(job), planned);
  const calls = timeline ? activityOf(timeline).calls : [];
  return {
    problem: record.findings[0]?.message,
    results: calls.map(({ result }) => result).filter((result) => isObject(result) || Array.isArray(result)),
  };
}
