// Makes a fresh clone ready to run: packages, the build and a browser. It is plain JavaScript with no
// dependency, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const INSTALLED = 'node_modules/.stopline-lock-hash';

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
 * @returns {void}
 */
function runOrExit(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  say(`Set-up stopped, because \`${command}\` failed.`);
  process.exit(3);
}

const lockHash = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(INSTALLED) || readFileSync(INSTALLED, 'utf8') !== lockHash) {
  say('Installing packages.');
  runOrExit('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
  writeFileSync(INSTALLED, lockHash);
}

runOrExit('npm run --silent build');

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
