import { routeOf, type Crawl } from '../../authoring/crawl.js';
import { initSuite, type InitOptions } from '../../authoring/init.js';
import { seemsConsequential } from '../../authoring/tool-words.js';
import { oneLine } from '../../base/escape.js';
import { count } from '../../base/text.js';
import { exitOnInterrupt } from '../exit.js';

function say(...lines: string[]): void {
  console.log(lines.map(oneLine).join('\n'));
}

export async function init(url: string, flags: InitOptions): Promise<void> {
  exitOnInterrupt();
  say('Visiting the site, with every write blocked.');
  const { file, proposal, variable } = await initSuite(url, flags, listRoutes);
  const tried = [...proposal.catalogs, ...proposal.reads];
  const failed = tried.filter(({ problem }) => problem !== undefined);
  say(
    '',
    ...failed.map(({ draft, problem }) => `${draft.id} did not pass, and is commented out: ${problem}`),
    `Wrote ${file}, with ${count(tried.length - failed.length, 'scenario')} that passed just now.`,
    ...(proposal.gates.length > 0
      ? [`It proposes ${count(proposal.gates.length, 'gate')} for you to complete.`]
      : []),
    ...(variable
      ? [`The address holds a secret, so the suite takes it from ${variable}. Set that, or put it in .env.`]
      : []),
    `Next: npx stopline run ${file}`,
  );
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
      ...writes.map((write) => `  blocked as it opened: ${write}`),
    );
  }
  if (unvisited > 0)
    say('', `${count(unvisited, 'more link')} not visited. \`--max-pages\` raises the limit.`);
}
