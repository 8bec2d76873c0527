import { routeOf, type Crawl } from '../../authoring/crawl.js';
import type { ProposedGate } from '../../authoring/gates/propose-gate.js';
import { initSuite, type InitOptions } from '../../authoring/init.js';
import { seemsConsequential } from '../../authoring/tool-words.js';
import { oneLine } from '../../base/escape.js';
import { count } from '../../base/text.js';
import { requestLine } from '../../trace/request-line.js';
import { exitOnInterrupt } from '../exit.js';

function say(...lines: string[]): void {
  console.log(lines.map(oneLine).join('\n'));
}

export async function init(url: string, flags: InitOptions): Promise<void> {
  exitOnInterrupt();
  say(
    flags.allowWrites
      ? 'Visiting the site. Only writes that read or prepare may reach it.'
      : 'Visiting the site, with every write blocked.',
  );
  const { file, proposal, variable } = await initSuite(url, flags, listRoutes);
  const tried = [...proposal.catalogs, ...proposal.calls];
  const failed = tried.filter(({ problem }) => problem !== undefined);
  const gates = proposal.gates.filter(({ doubts }) => doubts.length === 0).length;
  say(
    '',
    ...proposal.gates.flatMap(gateLines),
    ...failed.map(({ scenario, problem }) => `${scenario.id} did not pass, and is commented out: ${problem}`),
    `Wrote ${file}, with ${count(tried.length - failed.length + gates, 'scenario')} and ${count(gates, 'gate')}.`,
    ...(gates > 0
      ? ['A run really confirms at each gate, so use a copy of the site that may be written to.']
      : []),
    ...(variable
      ? [`The address holds a secret, so the suite takes it from ${variable}. Set that, or put it in .env.`]
      : []),
    `Next: npx stopline run ${file}`,
  );
}

function gateLines({ name, write, early, doubts }: ProposedGate): string[] {
  if (doubts.length === 0) return [`The gate ${name} is complete. Its final write: ${write ?? 'none'}`];
  const head =
    early.length > 0 ? `Warning: the site seems to commit early. The gate ${name}` : `The gate ${name}`;
  return [`${head} is commented out:`, ...doubts.map((doubt) => `  ${doubt}`)];
}

function listRoutes({ pages, unvisited }: Crawl): void {
  for (const { url, tools, problem, writes } of pages) {
    const named = tools.map(
      (tool) =>
        `  ${tool.name}${tool.hints.readOnly ? ' (read-only)' : seemsConsequential(tool) ? ' (may need a gate)' : ''}`,
    );
    const none = !problem || problem.code === 'empty-catalog' ? '  no tool' : `  no tool: ${problem.message}`;
    say(
      '',
      routeOf(url),
      ...(named.length > 0 ? named : [none]),
      ...writes.map((write) => `  blocked as it opened: ${requestLine(write)}`),
    );
  }
  if (unvisited > 0)
    say('', `${count(unvisited, 'more link')} not visited. \`--max-pages\` raises the limit.`);
}
