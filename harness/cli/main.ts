#!/usr/bin/env node
import { Console } from 'node:console';
import { Command, CommanderError, Option } from 'commander';
import { EnvironmentError, messageOf, UserError } from '../base/errors.js';
import { escapeControls } from '../base/escape.js';
import { VERSION } from '../base/version.js';
import { FORMATS } from '../report/formats/index.js';
import { DEFAULT_WORKERS } from '../run/plan/workers.js';
import { DEFAULT_OUT } from '../store/layout.js';
import type { CheckFlags } from './commands/check.js';
import type { CompareFlags } from './commands/compare.js';
import type { DoctorFlags } from './commands/doctor.js';
import type { InitFlags } from './commands/init.js';
import type { McpFlags } from './commands/mcp.js';
import type { MergeFlags } from './commands/merge.js';
import type { PromoteFlags } from './commands/promote.js';
import type { ReportFlags } from './commands/report.js';
import type { RunFlags } from './commands/run.js';
import { loadDotEnv } from './dotenv.js';
import { EXIT, exitOnInterrupt } from './exit.js';
import { collect, hostName, name, shard, webAddress, wholeNumber } from './option-parsers.js';

const out = (): Option => new Option('--out <dir>', 'the folder that holds runs').default(DEFAULT_OUT);

const json = (): Option =>
  new Option('--json', 'print one JSON document, and nothing else, on standard output');

const allowHost = (): Option =>
  new Option('--allow-host <host>', "refuse every host but these and the site's own; repeatable").argParser(
    collect(hostName),
  );

const storageState = (): Option =>
  new Option('--storage-state <file>', 'start signed in, with this storage state of Playwright').argParser(
    name,
  );

const open = (): Option => new Option('--open', 'show the HTML report in your browser');

const program = new Command('stopline')
  .description('Evaluates browser agents on WebMCP sites, and names the first layer that broke.')
  .version(VERSION)
  .exitOverride();

/** A command that opens a site and stores a run. */
const recording = (command: string): Command =>
  program
    .command(command)
    .option('--release <name>', "the release under test (default: the site's version endpoint, or git)", name)
    .option('--revision <id>', 'its revision (default: likewise)', name)
    .option('--block-writes', 'stop every write that no gate or scenario allows and no person confirmed')
    .addOption(allowHost())
    .addOption(storageState())
    .option('--headed', "show the browser's window")
    .option('--trace', 'keep a Playwright trace of each attempt')
    .addOption(out());

recording('run')
  .description('run scenarios in a real browser and store the verdicts')
  .argument(
    '[suite...]',
    'suite files, evals.json files or folders (default: the files directly in scenarios/)',
  )
  .option('--url <url>', "test this address instead of the suite's site, and start nothing", webAddress)
  .option(
    '--agent <name>',
    "scripted (the default), replay, one of the suite's agents, openai:MODEL, anthropic:…, google:…, ollama:…, exec:COMMAND or acp:COMMAND; repeatable",
    collect(name),
  )
  .option('--tools <file>', 'static tools in the format of webmcp-evals, in place of a site', name)
  .option('--agent-cwd <dir>', 'the folder that an exec: or acp: command runs in', name)
  .option('--prompt <name>', "only this one of the suite's system prompts; repeatable", collect(name))
  .option('--scenario <id>', 'only this scenario; repeatable', collect(name))
  .option('--tag <tag>', 'only scenarios with this tag; repeatable', collect(name))
  .option('--grep <pattern>', 'only scenarios whose id or tag matches this regular expression')
  .option('--repeat <n>', 'attempts for each scenario (default: 1)', wholeNumber(100_000))
  .option('--workers <n>', 'attempts at a time', wholeNumber(256), DEFAULT_WORKERS)
  .option(
    '--timeout <ms>',
    "the limit for one attempt (default: the suite's, or 60000)",
    wholeNumber(2 ** 31 - 1),
  )
  .option('--shard <i/n>', 'only the i-th of n shares of the attempts; `merge` joins them', shard)
  .option('--resume <run>', 'make the attempts that the run in this folder did not finish', name)
  .addOption(open())
  .addOption(json())
  .action(async (targets: string[], flags: RunFlags) => {
    process.exitCode = await (await import('./commands/run.js')).run(targets, flags);
  });

program
  .command('check')
  .description('judge stored runs, or traces recorded elsewhere, with no browser')
  .argument('<trace...>', 'run folders, trace files, corpus entries, or folders of these')
  .option('--suite <file>', "judge by this suite (default: a stored run's own); repeatable", collect(name))
  .option('--scenario <id>', 'judge every trace as this scenario', name)
  .option('--rejudge', 'ask model judges again, instead of reusing their stored judgements')
  .option('--release <name>', 'the release that imported traces are of (default: imported)', name)
  .option('--revision <id>', 'their revision (default: unknown)', name)
  .addOption(out())
  .addOption(open())
  .addOption(json())
  .action(async (targets: string[], flags: CheckFlags) => {
    process.exitCode = await (await import('./commands/check.js')).check(targets, flags);
  });

recording('mcp')
  .description("offer a page's tools to an MCP client, and judge the session when it ends")
  .argument('[url]', "the page (default: the suite's site)", webAddress)
  .option('--http', 'serve Streamable HTTP and print its address, instead of using standard streams')
  .option('--suite <file>', 'judge by its gates and write rules; repeatable', collect(name))
  .option('--scenario <id>', 'play this scenario of the suite with the client as its agent', name)
  .action(async (url: string | undefined, flags: McpFlags) => {
    process.exitCode = await (await import('./commands/mcp.js')).mcp(url, flags);
  });

program
  .command('init')
  .description("list a site's tools by route, and write a first suite for it")
  .argument('<url>', 'the page to start from', webAddress)
  .option(
    '--file <path>',
    'where to write it (default: scenarios/site.yaml, or HOST.yaml for a named host)',
    name,
  )
  .option('--max-pages <n>', 'the most pages to visit', wholeNumber(500), 20)
  .addOption(storageState())
  .addOption(allowHost())
  .action(async (url: string, flags: InitFlags) => {
    exitOnInterrupt();
    await (await import('./commands/init.js')).init(url, flags);
  });

program
  .command('doctor')
  .description("check this machine and, given its address, a site's page and catalog")
  .argument('[url]', 'the page to check', webAddress)
  .option('--install', 'get a browser if there is none')
  .addOption(storageState())
  .addOption(allowHost())
  .action(async (url: string | undefined, flags: DoctorFlags) => {
    exitOnInterrupt();
    process.exitCode = await (await import('./commands/doctor.js')).doctor(url, flags);
  });

program
  .command('promote')
  .description('turn a failed record into an entry of the failure corpus')
  .argument(
    '<record...>',
    "a record's id or trace, a run's folder, or a scenario's id for its newest failure",
  )
  .option('--name <name>', "the entry's name (default: the scenario's)", name)
  .option('--to <dir>', 'the folder of the corpus', name, 'scenarios/regressions')
  .addOption(out())
  .action(async (targets: string[], flags: PromoteFlags) =>
    (await import('./commands/promote.js')).promote(targets, flags),
  );

program
  .command('report')
  .description('print the verdict table of one release, or of scenarios × releases')
  .option('--release <name>', 'only this release (default: all); repeatable', collect(name))
  .addOption(
    new Option('--format <format>', "how to write it (default: by --file's ending, or md)").choices(
      Object.keys(FORMATS),
    ),
  )
  .option('--file <path>', 'write it there instead of standard output', name)
  .addOption(open())
  .addOption(out())
  .action(async (flags: ReportFlags) => (await import('./commands/report.js')).report(flags));

program
  .command('compare')
  .description('list what broke, was fixed or changed between two releases')
  .argument('<before>', 'a release, or RELEASE@REVISION for an older revision of it')
  .argument('<after>', 'likewise')
  .addOption(
    new Option('--format <format>', 'how to write it').choices(['text', 'md', 'json']).default('text'),
  )
  .addOption(out())
  .addOption(json())
  .action(async (before: string, after: string, flags: CompareFlags) => {
    process.exitCode = (await import('./commands/compare.js')).compare(before, after, flags);
  });

program
  .command('merge')
  .description('join the shards of a run into one')
  .argument('[folder...]', 'runs, or folders that hold them (default: the folder of --out)')
  .option('--release <name>', 'only the runs of this release', name)
  .addOption(out())
  .addOption(open())
  .addOption(json())
  .action(async (folders: string[], flags: MergeFlags) => {
    process.exitCode = await (await import('./commands/merge.js')).merge(folders, flags);
  });

// A reader such as `head` may close the pipe early, which is no fault of the run.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.hook('preAction', (_program, command) => {
  loadDotEnv();
  // What a user's own module prints must not get into the JSON.
  if (command.opts()['json']) globalThis.console = new Console(process.stderr);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  } else if (error instanceof UserError || error instanceof EnvironmentError) {
    console.error(escapeControls([error.message, error.next].filter(Boolean).join('\n')));
    process.exitCode = error instanceof UserError ? EXIT.badInput : EXIT.environment;
  } else {
    console.error(
      `Stopline itself failed. Please report this:\n${escapeControls(error instanceof Error ? (error.stack ?? '') : messageOf(error))}`,
    );
    process.exitCode = EXIT.environment;
  }
}
