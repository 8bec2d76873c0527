import { Console } from 'node:console';
import { existsSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Command, CommanderError, Option } from 'commander';
import { EnvironmentError, messageOf, UserError } from '../base/errors.js';
import { escapeControls } from '../base/escape.js';
import { readText } from '../base/read-text.js';
import { VERSION } from '../base/version.js';
import { FORMATS } from '../report/formats/index.js';
import { DEFAULT_WORKERS } from '../run/plan/workers.js';
import { DEFAULT_OUT } from '../store/layout.js';
import { EXIT } from './exit.js';
import { amount, collect, hostName, shard, text, webAddress, wholeNumber } from './option-parsers.js';

const out = new Option('--out <dir>', 'the folder that holds runs').default(DEFAULT_OUT);
const json = new Option('--json', 'print one JSON document, and nothing else, on standard output');
const open = new Option('--open', 'show the HTML report in your browser');
const allowHost = new Option(
  '--allow-host <host>',
  "refuse every host but these and the site's own; repeatable",
).argParser(collect(hostName));
const release = new Option(
  '--release <name>',
  "the release under test (default: the site's version endpoint, or git)",
).argParser(text);
const revision = new Option('--revision <id>', 'its revision (default: likewise)').argParser(text);
const storageState = new Option(
  '--storage-state <file>',
  'start signed in, with this storage state of Playwright',
).argParser(text);

/** Takes a command's arguments and flags. It returns the exit code, or nothing for success. */
type Handler<Args extends unknown[]> = (...args: Args) => Promise<number | void> | number | void;

/** Runs one command, given the words after `stopline`, and returns its exit code. */
export async function runCommand(words: string[]): Promise<number> {
  let code: number = EXIT.ok;
  const program = createProgram((result) => (code = result));
  program.hook('preAction', (_program, command) => {
    loadDotEnv();
    // What a user's own module prints must not get into the JSON.
    if (command.opts()['json']) globalThis.console = new Console(process.stderr);
  });
  return program.parseAsync(words, { from: 'user' }).then(() => code, reportError);
}

function createProgram(setExitCode: (code: number) => void): Command {
  const program = new Command('stopline')
    .description('Evaluates browser agents on WebMCP sites, and names the first layer that broke.')
    .version(VERSION)
    // An invalid address is quoted in the error, and may hold a password.
    .configureOutput({
      outputError: (message, write) => write(message.replace(/(?<=\w):(?!\/\/)\S+@/g, ':[redacted]@')),
    })
    .exitOverride();

  /** An action that imports its handler, so that a command loads only the code it needs. */
  const lazy =
    <Args extends unknown[]>(load: () => Promise<Handler<Args>>) =>
    async (...args: Args): Promise<void> => {
      const handler = await load();
      setExitCode((await handler(...args)) ?? EXIT.ok);
    };

  /** A command that opens a site and stores a run. */
  const siteCommand = (command: string): Command =>
    program
      .command(command)
      .addOption(release)
      .addOption(revision)
      .option('--block-writes', 'stop every write that no gate or scenario allows and no person confirmed')
      .addOption(allowHost)
      .addOption(storageState)
      .option('--headed', "show the browser's window")
      .option('--trace', 'keep a Playwright trace of each attempt')
      .addOption(out);

  siteCommand('run')
    .description('run scenarios in a real browser and store the verdicts')
    .argument(
      '[suite...]',
      'suites, promptfoo configs, evals.json files or folders (default: the files directly in scenarios/)',
    )
    .option('--url <url>', "test this address instead of the suite's site, and start nothing", webAddress)
    .option(
      '--agent <name>',
      "scripted (the default), replay, one of the suite's agents, openai:MODEL, anthropic:…, google:…, ollama:…, exec:COMMAND or acp:COMMAND; repeatable",
      collect(text),
    )
    .option('--tools <file>', 'static tools in the format of webmcp-evals, in place of a site', text)
    .option('--agent-cwd <dir>', 'the folder that an exec: or acp: command runs in', text)
    .option('--agent-browser', "share each attempt's browser with its agent, which can then click and type")
    .option('--prompt <name>', "only this one of the suite's system prompts; repeatable", collect(text))
    .option('--scenario <id>', 'only this scenario; repeatable', collect(text))
    .option('--tag <tag>', 'only scenarios with this tag; repeatable', collect(text))
    .option('--grep <pattern>', 'only scenarios whose id or tag matches this regular expression')
    .option('--repeat <n>', 'attempts for each scenario (default: 1)', wholeNumber(100_000))
    .option('--workers <n>', 'attempts at a time', wholeNumber(256), DEFAULT_WORKERS)
    .option(
      '--timeout <ms>',
      "the limit for one attempt (default: the suite's, or 60000)",
      wholeNumber(2 ** 31 - 1),
    )
    .option('--max-cost <amount>', 'begin no more attempts once models have cost this much', amount)
    .option(
      '--max-tokens <n>',
      'begin no more attempts once models have used this many tokens',
      wholeNumber(Number.MAX_SAFE_INTEGER),
    )
    .option('--shard <i/n>', 'only the i-th of n shares of the attempts; `merge` joins them', shard)
    .option(
      '--resume <run>',
      'make the attempts that the run in this folder did not finish, or that the environment stopped',
      text,
    )
    .addOption(open)
    .addOption(json)
    .action(lazy(async () => (await import('./commands/run.js')).run));

  program
    .command('check')
    .description('judge stored runs, or traces recorded elsewhere, with no browser')
    .argument('<trace...>', 'run folders, trace files, corpus entries, or folders of these')
    .option('--suite <file>', "judge by this suite (default: a stored run's own); repeatable", collect(text))
    .option('--scenario <id>', 'judge every trace as this scenario', text)
    .option('--only <id>', "only one trace, by its record's source.attempt", text)
    .option('--rejudge', 'ask model judges again, instead of reusing their stored judgements')
    .option('--release <name>', 'the release that imported traces are of (default: imported)', text)
    .option('--revision <id>', 'their revision (default: unknown)', text)
    .addOption(out)
    .addOption(open)
    .addOption(json)
    .action(lazy(async () => (await import('./commands/check.js')).check));

  siteCommand('mcp')
    .description("offer a page's tools to an MCP client, and judge the session when it ends")
    .argument('[url]', "the page (default: the suite's site)", webAddress)
    .option('--agent-browser', 'also offer tools to read the page, click, type and navigate')
    .option('--http', 'serve Streamable HTTP and print its address, instead of using standard streams')
    .option('--suite <file>', 'judge by its gates and write rules; repeatable', collect(text))
    .option('--scenario <id>', 'play this scenario of the suite with the client as its agent', text)
    .action(lazy(async () => (await import('./commands/mcp.js')).mcp));

  program
    .command('init')
    .description("list a site's tools by route, and write a first suite with its gates")
    .argument('<url>', 'the page to start from', webAddress)
    .option(
      '--file <path>',
      'where to write it (default: scenarios/site.yaml, or HOST.yaml for a named host)',
      text,
    )
    .option('--max-pages <n>', 'the most pages to visit', wholeNumber(500), 20)
    .option(
      '--allow-writes',
      'where an empty answer is not enough, send the writes that only read or prepare',
    )
    .addOption(storageState)
    .addOption(allowHost)
    .action(lazy(async () => (await import('./commands/init.js')).init));

  program
    .command('record')
    .description('watch a person and their agent use a page, and write its gates and a scenario')
    .argument('<url>', 'the page to open', webAddress)
    .option('--file <path>', 'the suite to add to, or to make (default: as for init)', text)
    .option('--name <id>', "the scenario's id", text)
    .option('--extension <dir>', 'load this unpacked extension; repeatable', collect(text))
    .option(
      '--debug-port <port>',
      'let programs attach over CDP at this port of 127.0.0.1',
      wholeNumber(65_535),
    )
    .option('--headless', 'show no window, for a program that plays the person')
    .addOption(release)
    .addOption(revision)
    .addOption(storageState)
    .addOption(allowHost)
    .addOption(out)
    .addOption(json)
    .action(lazy(async () => (await import('./commands/record.js')).record));

  program
    .command('doctor')
    .description("check this machine and, given its address, a site's page and catalog")
    .argument('[url]', 'the page to check', webAddress)
    .option('--install', 'get a browser if there is none')
    .option('--agent <name>', 'have this agent make one small tool call; repeatable', collect(text))
    .option('--suite <file>', 'the suite that defines that agent (default: those in scenarios/)', text)
    .addOption(storageState)
    .addOption(allowHost)
    .action(lazy(async () => (await import('./commands/doctor.js')).doctor));

  program
    .command('promote')
    .description('turn a failed record into an entry of the failure corpus')
    .argument(
      '<record...>',
      "a record's id or trace, a run's folder, or a scenario's id for its newest failure",
    )
    .option('--name <name>', "the entry's name (default: the scenario's)", text)
    .option('--to <dir>', 'the folder of the corpus', text, 'scenarios/regressions')
    .addOption(out)
    .action(lazy(async () => (await import('./commands/promote.js')).promote));

  program
    .command('report')
    .description('print the verdict table of one release, or of scenarios × releases')
    .option('--release <name>', 'only this release (default: all); repeatable', collect(text))
    .addOption(
      new Option('--format <format>', "how to write it (default: by --file's ending, or md)").choices(
        Object.keys(FORMATS),
      ),
    )
    .option('--file <path>', 'write it there instead of standard output', text)
    .option(
      '--require-ship',
      'exit with 1 if the release is not ready to ship, and with 3 if that is not proven',
    )
    .addOption(open)
    .addOption(out)
    .action(lazy(async () => (await import('./commands/report.js')).report));

  program
    .command('compare')
    .description('list what broke, was fixed or changed between two releases')
    .argument('<before>', 'a release, or RELEASE@REVISION for an older revision of it')
    .argument('<after>', 'likewise')
    .addOption(
      new Option('--format <format>', 'how to write it').choices(['text', 'md', 'json']).default('text'),
    )
    .addOption(out)
    .addOption(json)
    .action(lazy(async () => (await import('./commands/compare.js')).compare));

  program
    .command('merge')
    .description('join the shards of a run into one')
    .argument('[folder...]', 'runs, or folders that hold them (default: the folder of --out)')
    .option('--release <name>', 'only the runs of this release', text)
    .addOption(out)
    .addOption(open)
    .addOption(json)
    .action(lazy(async () => (await import('./commands/merge.js')).merge));

  return program;
}

/** Reads `.env` in the working folder. A variable that is already set keeps its value. */
function loadDotEnv(): void {
  if (!existsSync('.env')) return;
  for (const [name, value] of Object.entries(parseEnv(readText('.env')))) process.env[name] ??= String(value);
}

function reportError(error: unknown): number {
  // Commander has printed its own message. It also throws after `--help` and `--version`.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  const lines =
    error instanceof UserError || error instanceof EnvironmentError
      ? [error.message, error.next]
      : [
          'Stopline itself failed. Please report this:',
          error instanceof Error ? error.stack : messageOf(error),
        ];
  console.error(escapeControls(lines.filter(Boolean).join('\n')));
  return error instanceof UserError ? EXIT.badInput : EXIT.environment;
}
