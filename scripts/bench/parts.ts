// Each part measures one thing, and prints its rows.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { DEMOS, evalsFileOf, serveDemos, smokeArguments } from './evals.js';
import { flags } from './flags.js';
import { isWrong, longSuite, startSlowModel, transcript } from './inputs.js';
import { measure, median, type Cost } from './measure.js';
import { largePageSuite, largeResultSuite } from './pages.js';
import {
  compare,
  demand,
  findBrowser,
  findBrowsers,
  MAIN,
  newFolder,
  program,
  run,
  runBare,
  runOne,
  scratch,
  site,
  type Printed,
} from './runs.js';
import { multiplyRun } from './store.js';
import { figure, ratio, row } from './table.js';

export async function againstBareLoop(url: string, where: string): Promise<void> {
  const ratioOf = await compare(
    () => run(40, { url }),
    () => runBare(40, url),
  );
  row(`40 one-call scenarios against the bare loop, on ${where}`, ratioOf('seconds'), '≤ 1.25×');
  row('The same: CPU time of all processes', ratioOf('cpuSeconds'), '');
}

export async function largePage(ownPages: string): Promise<void> {
  const browser = await findBrowser();
  const ratioOf = await compare(
    () => runOne(largePageSuite(ownPages)),
    () => measure([program('bare-click'), browser, `${ownPages}/large`]),
  );
  row(
    'Two turns and a `confirm` on 20,000 elements against a bare load and click: CPU time',
    ratioOf('cpuSeconds'),
    '≤ 2.5×',
  );
}

export async function largeResult(ownPages: string): Promise<void> {
  const { peakMegabytes, ownMegabytes } = await runOne(largeResultSuite(ownPages), { memory: true });
  row("A result of 5 MB: peak memory of Stopline's process", figure(ownMegabytes, 'MB', 0), '≤ 350 MB');
  row('The same: all processes', figure(peakMegabytes, 'MB', 0), '');
}

export async function besideWebmcpEvals(clone: string | undefined): Promise<void> {
  if (clone === undefined) return row('Against webmcp-evals', 'not measured: give `--webmcp-tools`', '');
  const [demos, browsers] = await Promise.all([serveDemos(clone), findBrowsers()]);
  const kinds = [
    ['the headless shell', browsers.find((file) => file.includes('shell')), '≥ 4×'],
    ['full Chromium', browsers.find((file) => !file.includes('shell')), '≥ 3×'],
  ] as const;
  for (const [kind, browser, goal] of kinds)
    for (const demo of DEMOS) {
      const url = `${demos}/${demo}/`;
      const passing = (args: () => string[]) => async (): Promise<Cost> => {
        const cost = await measure(args(), { env: { STOPLINE_BROWSER: browser } });
        demand(cost.code === 0, `A case of ${demo} did not pass:\n${cost.stdout.slice(-2000)}`);
        return cost;
      };
      const ours = passing(() => [
        MAIN,
        'run',
        evalsFileOf(clone, demo),
        '--url',
        url,
        '--allow-host',
        '127.0.0.1',
        '--out',
        newFolder(),
      ]);
      const ratioOf =
        browser &&
        (await compare(
          passing(() => smokeArguments(clone, demo, url, browser)),
          ours,
        ));
      row(
        `webmcp-evals against Stopline on \`${demo}\`, in ${kind}`,
        ratioOf ? ratioOf('seconds') : 'not measured',
        goal,
      );
    }
}

/** CPU time is left out, since that of a closed browser's processes can't be read. */
export async function sharedBrowser(): Promise<void> {
  const ratioOf = await compare(
    () => run(40, { agent: { module: program('driver'), browser: true } }),
    () => run(40),
  );
  row('40 attempts in a shared browser against ordinary ones', ratioOf('seconds'), '≤ 3×');
}

export async function smallCommands(): Promise<void> {
  const out = newFolder();
  const { runDir } = await run(3, { out });
  const time = async (...args: string[]): Promise<string> => {
    const times: number[] = [];
    while (times.length < 5) times.push((await measure([MAIN, ...args])).seconds);
    return figure(median(times), 's', 2);
  };
  row('`--help`', await time('--help'), '≤ 0.2 s');
  row('`check` on a run of 3 attempts', await time('check', runDir, '--out', newFolder()), '≤ 0.5 s');
  row('`report` on that run', await time('report', '--out', out), '≤ 0.5 s');
}

export async function slowModel(): Promise<void> {
  const agent = { model: 'ollama:mock', baseUrl: await startSlowModel() };
  const times: number[] = [];
  while (times.length < Number(flags.rounds)) times.push((await run(48, { workers: '16', agent })).seconds);
  row('48 attempts of two 1 s model steps, 16 at a time', figure(median(times), 's'), '< 20 s');
}

export async function manyAttempts(): Promise<void> {
  const few = await run(20, { repeat: 5, memory: true });
  const many = await run(20, { repeat: 50, memory: true });
  row('1,000 attempts against 100: time', ratio(many.seconds, few.seconds, 's'), '≤ 11×');
  row('The same: CPU time of all processes', ratio(many.cpuSeconds, few.cpuSeconds, 's'), '≤ 11×');
  row(
    'The same: peak memory of all processes',
    ratio(many.peakMegabytes, few.peakMegabytes, 'MB', 0),
    '≤ 1.5×',
  );
  row('The same: wrong verdicts', String(few.wrong + many.wrong), '0');
}

export async function manyTurns(): Promise<void> {
  const play = (turns: number) => (): Promise<Cost> =>
    runOne(longSuite(site.url, site.pages[0] ?? '', turns), { timeout: 600_000 });
  row(
    'One attempt of 200 turns against 20: CPU time',
    (await compare(play(200), play(20)))('cpuSeconds'),
    '≤ 11×',
  );
}

export async function manyTranscripts(count: number): Promise<void> {
  const file = path.join(scratch, 'transcripts.jsonl');
  const indexes = Array.from({ length: count }, (_each, index) => index);
  writeFileSync(file, indexes.map((index) => `${JSON.stringify(transcript(index))}\n`).join(''));
  const cost = await measure([MAIN, 'check', file, '--json', '--out', newFolder()], { memory: true });
  const { records } = JSON.parse(cost.stdout) as Printed;
  const wrong = indexes.filter((index) => records[index]?.verdict !== (isWrong(index) ? 'failed' : 'passed'));
  demand(wrong.length === 0, `${wrong.length} of ${count} transcripts got the wrong verdict.`);
  const measured = `${figure(cost.peakMegabytes, 'MB', 0)} (in ${figure(cost.seconds, 's')})`;
  row(`\`check\` on ${count.toLocaleString('en')} transcripts: peak memory`, measured, '< 500 MB');
}

export async function largeReport(count: number): Promise<void> {
  const out = newFolder();
  const { runDir } = await run(40);
  await multiplyRun(runDir, count, out);
  const what = `\`report\` on ${count.toLocaleString('en')} records`;
  for (const format of ['md', 'csv', 'json', 'junit', 'html']) {
    const cost = await measure([MAIN, 'report', '--out', out, '--format', format], { memory: true });
    row(
      `${what}, ${format}`,
      `${figure(cost.seconds, 's')}, ${figure(cost.peakMegabytes, 'MB', 0)}`,
      '< 5 s, < 500 MB',
    );
    if (format === 'html') writeFileSync(path.join(out, 'report.html'), cost.stdout);
  }
  const loading = await measure([program('open-report'), await findBrowser(), path.join(out, 'report.html')]);
  row('That page, until a search has worked', figure(Number(loading.stdout), 's'), '< 2 s');
}
