// Makes a fresh clone ready to run: packages, the build and a browser. It is plain JavaScript with no
// dependency, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const SHOPS = 'tests/frameworks';
const CLIENTS = 'tests/clients';
const NOT_SOURCES = /^(?:node_modules|build|\.next|\.svelte-kit)$|\.(?:md|test\.ts)$/;

/**
 * Standard output is left to the command that follows, which may print JSON there.
 * @param {string} line
 * @returns {void}
 */
function say(line) {
  console.error(line);
}

/**
 * @param {string} command
 * @param {string} cwd
 * @returns {void}
 */
function runOrExit(command, cwd = '.') {
  const { status } = spawnSync(command, { cwd, shell: true, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  say(`Set-up stopped, because \`${command}\` failed.`);
  process.exit(3);
}

/**
 * Does the work, unless `stamp` shows that it was done for files with the same contents.
 * @param {string[]} files
 * @param {string} stamp
 * @param {() => void} work
 * @returns {void}
 */
function whenChanged(files, stamp, work) {
  const hash = files
    .reduce((sum, file) => sum.update(readFileSync(file)), createHash('sha256'))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;
  work();
  writeFileSync(stamp, hash);
}

/**
 * @param {string} folder
 * @returns {void}
 */
function install(folder) {
  whenChanged([`${folder}/package-lock.json`], `${folder}/node_modules/.stopline-lock-hash`, () => {
    say('Installing packages.');
    runOrExit('npm ci --include=dev --ignore-scripts --no-audit --no-fund', folder);
  });
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sourcesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCES.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? sourcesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
}

install('.');
runOrExit('npm run --silent build');

if (process.argv.includes('--frameworks')) {
  install(SHOPS);
  whenChanged(sourcesIn(SHOPS), `${SHOPS}/node_modules/.stopline-build-hash`, () => {
    say('Building the framework shops.');
    runOrExit('npm run build', SHOPS);
  });
}

if (process.argv.includes('--clients')) install(CLIENTS);

if (!process.argv.includes('--no-browser')) {
  /** @type {(say: (line: string) => void) => Promise<void>} */
  const ensureBrowser = (
    await import(new URL('../dist/modules/browser/chromium/install.js', import.meta.url).href)
  ).ensureBrowser;
  await ensureBrowser(say).catch((/** @type {Error & { next?: string }} */ error) => {
    say([error.message, error.next].filter(Boolean).join('\n'));
    process.exit(3);
  });
}
