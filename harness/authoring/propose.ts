import { distinct, distinctBy } from '../base/group.js';
import { sameJson } from '../base/json.js';
import { quoteAll, slugOf } from '../base/text.js';
import { escapeReferences } from '../suite/environment.js';
import type { RequestPattern } from '../suite/patterns/request-pattern.js';
import { sampleArguments } from '../suite/sample.js';
import type { Tool } from '../trace/events.js';
import { callStatusOf } from '../trace/outcome.js';
import { requestLine } from '../trace/request-line.js';
import { routeOf, typicalPages } from './crawl.js';
import { freeName } from './free-name.js';
import { explore, type Exploration } from './gates/explore.js';
import { turnFor } from './gates/gate-text.js';
import { holdingBack } from './gates/hold-back.js';
import { finalWritesOf, gateFrom, tryGate, type ProposedGate } from './gates/propose-gate.js';
import { excuseFor, purposeOf, readsFor, writesIn } from './gates/requests.js';
import { KnownValues, madeUpIds } from './site/guess-arguments.js';
import { tryOut, type WrittenScenario } from './site/try-out.js';
import type { Visitor } from './site/visit.js';
import type { Survey } from './survey.js';
import { isIdName, seemsToRead } from './tool-words.js';

/** A scenario that has been run. `problem` says why it did not pass, and `note` what the run could not show. */
export interface TriedScenario {
  scenario: WrittenScenario;
  problem?: string | undefined;
  note?: string | undefined;
}

export interface Proposal {
  catalogs: TriedScenario[];
  /** One for each read-only tool. */
  calls: TriedScenario[];
  gates: ProposedGate[];
  /** For `site.reads`. */
  reads: RequestPattern[];
  /** Tools that seem to read, but are not marked read-only. */
  unmarked: Tool[];
}

/** The best call of a tool, with where and how it was made. */
interface BestCall {
  seen: Exploration;
  page: Survey;
  visitor: Visitor;
}

const MOST_GUESSES = 6;
const MOST_PAGES = 3;
const ALLOW_WRITES =
  'Writes got an empty answer. If the page needs the real one, try `init --allow-writes`, or `stopline record`.';

/** Calls each tool with its writes held back, drafts scenarios and gates, and tries each that it proposes to run. */
export async function propose(pages: Survey[], visitor: Visitor, allowWrites: boolean): Promise<Proposal> {
  const hasTools = ({ tools }: Survey): boolean => tools.length > 0;
  const typical = typicalPages(pages).filter(hasTools);
  const routes = distinct([...typical, ...pages.filter(hasTools)]);
  const [ids, names] = [new Set<string>(), new Set<string>()];
  const take = (taken: Set<string>, base: string): string => {
    const name = freeName(base, (each) => taken.has(each));
    taken.add(name);
    return name;
  };
  const placeOf = (page: Survey, name: string): Pick<WrittenScenario, 'id' | 'path'> => ({
    id: take(ids, name),
    path: page === pages[0] ? undefined : escapeReferences(routeOf(page.url).replace(/^\/\//, '/.//')),
  });

  const catalogs: TriedScenario[] = [];
  for (const page of typical) {
    const place = placeOf(page, `catalog-${slugOf(routeOf(page.url)) || 'home'}`);
    const scenario = { ...place, expect: { catalog: page.tools.map(({ name }) => name) } };
    catalogs.push({ scenario, problem: (await tryOut(scenario, {}, visitor)).record.findings[0]?.message });
  }

  const tools = distinctBy(
    routes.flatMap((page) => page.tools),
    ({ name }) => name,
  );
  const known = new KnownValues(pages);
  const gates: ProposedGate[] = [];
  const readers: BestCall[] = [];
  for (const { name: tool } of tools.toSorted((a, b) => orderOf(a) - orderOf(b))) {
    const best = await bestCall(tool, routes, known, visitor, allowWrites);
    const draft = best && gateFrom(best.seen);
    if (best && !draft && best.seen.tool.hints.readOnly) readers.push(best);
    if (!best || !draft) continue;
    const name = take(names, draft.name);
    const gate = await tryGate(
      { ...draft, name },
      best.seen,
      placeOf(best.page, `${name}-waits-for-the-user`),
      best.visitor,
    );
    if (draft.doubts.length > 0 && !allowWrites && mayNeedAnswers(best.seen)) gate.doubts.push(ALLOW_WRITES);
    gates.push(gate);
  }

  // Reads come last, so that none is listed that some gate has as its final write.
  const finals = gates.flatMap(({ gate }) => finalWritesOf(gate));
  const onLoad = pages.flatMap(({ writes }) => writes).filter((write) => purposeOf(write) === 'read');
  const reads = [
    ...onLoad.flatMap((write) => excuseFor(write, finals) ?? []),
    ...gates.flatMap((gate) => (gate.doubts.length === 0 ? gate.reads : [])),
  ];
  const calls: TriedScenario[] = [];
  for (const reader of readers) {
    const tried = await tryRead(
      reader,
      placeOf(reader.page, slugOf(reader.seen.tool.name) || 'tool'),
      finals,
    );
    if (tried.problem === undefined) reads.push(...tried.reads);
    calls.push(tried);
  }
  const unmarked = tools.filter(
    (tool) =>
      !tool.hints.readOnly && seemsToRead(tool) && !gates.some(({ gate }) => gate['tool'] === tool.name),
  );
  return { catalogs, calls, gates, reads: distinctBy(reads), unmarked };
}

/** Tools that read and take no id go first, since their results hold the ids that the others need. */
function orderOf(tool: Tool): number {
  const ids = Object.keys(sampleArguments(tool.inputSchema)).filter(isIdName);
  return ids.length + (tool.hints.readOnly || seemsToRead(tool) ? 0 : 100);
}

const hasFailed = ({ outcome }: Exploration): boolean => callStatusOf(outcome).is === 'failed';

/** Whether the page got an empty answer to a write that `--allow-writes` would send. */
function mayNeedAnswers({ tool, preparing, confirming }: Exploration): boolean {
  const held = writesIn([...preparing, ...confirming]).filter(({ stopped }) => stopped);
  if (held.some((write) => write.actor === 'agent' && purposeOf(write) === 'final')) return false;
  return held.some(
    (write) =>
      !['final', 'unknown'].includes(purposeOf(write)) || (tool.hints.readOnly && readsFor(tool, write)),
  );
}

/** Calls a tool until a call succeeds: with other arguments, then on other pages. Else it gives the first that failed. */
async function bestCall(
  name: string,
  routes: Survey[],
  known: KnownValues,
  { run, site, holdsBack }: Visitor,
  allowWrites: boolean,
): Promise<BestCall | undefined> {
  const offers = routes.flatMap((page) =>
    page.tools.flatMap((tool) => (tool.name === name ? [{ page, tool }] : [])),
  );
  let first: BestCall | undefined;
  for (const { page, tool } of offers.slice(0, MOST_PAGES)) {
    const dry = holdingBack(false, tool);
    // Until the tool is called, the page gets what it got when it was found.
    let visitor: Visitor = {
      run,
      site,
      holdsBack: (request, actor) => (actor === 'page' && holdsBack ? holdsBack : dry)(request, actor),
    };
    const tried: unknown[] = [];
    while (tried.length < (first && first.page !== page ? 1 : MOST_GUESSES)) {
      const args = known
        .guessesFor(tool, page.examples?.[name])
        .find((guess) => !tried.some((each) => sameJson(each, guess)));
      if (!args) break;
      tried.push(args);
      let seen = await explore(page.url, tool, args, visitor);
      const isUnsure = tool.hints.readOnly || hasFailed(seen) || gateFrom(seen)?.doubts.length;
      if (allowWrites && isUnsure && mayNeedAnswers(seen)) {
        visitor = { run, site, holdsBack: holdingBack(true, tool) };
        seen = await explore(page.url, tool, args, visitor);
      }
      known.learn(tool, args, seen.outcome);
      // Other arguments help neither a call that hangs nor one that got as far as a write.
      const isSettled =
        seen.outcome.status === 'timeout' || writesIn(seen.preparing).some(({ stopped }) => stopped);
      if (!hasFailed(seen) || isSettled) return { seen, page, visitor };
      first ??= { seen, page, visitor };
    }
  }
  return first;
}

async function tryRead(
  { seen, visitor }: BestCall,
  place: Pick<WrittenScenario, 'id' | 'path'>,
  finals: RequestPattern[],
): Promise<TriedScenario & { reads: RequestPattern[] }> {
  const { tool, args } = seen;
  const { user, expect } = turnFor(tool.name, args);
  const scenario = { ...place, user, expect: { ...expect, writes: 0 } };
  const writes = writesIn(seen.preparing);
  const excuses = writes.map((write) => (readsFor(tool, write) ? excuseFor(write, finals) : undefined));
  const reads = excuses.filter((pattern) => pattern !== undefined);
  const held = quoteAll(distinct(writes.filter(({ stopped }) => stopped).map(requestLine)));
  const isUnanswered = reads.length === writes.length && writes.some(({ stopped }) => stopped);
  const unknown = madeUpIds(tool, args);
  if (isUnanswered && unknown.length > 0)
    return { scenario, reads, problem: `No real value was found for ${quoteAll(unknown)}. ${ALLOW_WRITES}` };
  const note = isUnanswered
    ? `The server's answer has not been seen, since ${held} was held back.`
    : undefined;
  // A tool may well fail on an empty answer, which says nothing of how it does on a real one.
  if (isUnanswered && hasFailed(seen)) return { scenario, reads, note };
  const { record } = await tryOut(scenario, { reads }, visitor);
  return { scenario, reads, note, problem: record.findings[0]?.message };
}
