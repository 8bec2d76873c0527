import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { EnvironmentError } from '../../base/errors.js';
import { BROWSER_SETTING } from './find.js';
import { INSTALL_COMMAND, launchBrowser } from './launch.js';

interface Installer {
  announcement: string;
  applies(): boolean;
  commands: string[][];
}

const playwright = path.join(
  path.dirname(createRequire(import.meta.url).resolve('playwright-core/package.json')),
  'cli.js',
);

const INSTALLERS: Installer[] = [
  {
    announcement: "Downloading Playwright's headless Chromium.",
    applies: () => true,
    commands: [[process.execPath, playwright, 'install', 'chromium-headless-shell']],
  },
  {
    announcement: "That gave no working browser. Installing Debian's chromium-headless-shell with apt.",
    applies: () => process.getuid?.() === 0 && spawnSync('apt-get', ['--version']).status === 0,
    commands: [
      ['apt-get', 'update'],
      ['apt-get', 'install', '--yes', '--no-install-recommends', 'chromium-headless-shell'],
    ],
  },
];

/** Installs a Chromium with WebMCP if there is none. */
export async function ensureBrowser(say: (line: string) => void): Promise<void> {
  const missing = await whyNoBrowser();
  if (!missing) return;
  // A download would not be used while the setting names another browser.
  if (process.env[BROWSER_SETTING]) throw missing;
  say(missing.message);
  let lastError = '';
  for (const installer of INSTALLERS.filter((each) => each.applies())) {
    say(installer.announcement);
    for (const [program = '', ...args] of installer.commands) {
      const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
      const { status, stdout, stderr } = spawnSync(program, args, { env, encoding: 'utf8' });
      if (status !== 0) lastError = /^(?:E:|Error:|Failed).*/m.exec(`${stderr}\n${stdout}`)?.[0] ?? lastError;
    }
    if (!(await whyNoBrowser())) return say('The browser is ready.');
  }
  throw new EnvironmentError(
    'browser',
    `No browser could be installed. ${lastError}`.trim(),
    `Run: ${INSTALL_COMMAND}`,
  );
}

async function whyNoBrowser(): Promise<EnvironmentError | undefined> {
  try {
    await (await launchBrowser({ verify: true })).close();
    return undefined;
  } catch (error) {
    if (error instanceof EnvironmentError) return error;
    throw error;
  }
}
