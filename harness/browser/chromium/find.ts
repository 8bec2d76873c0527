import { accessSync, constants, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { distinctBy } from '../../base/group.js';

/** The variable that names the browser to use. It disables the search. */
export const BROWSER_SETTING = 'STOPLINE_BROWSER';

const SHELL_NAMES = ['chromium-headless-shell', 'chrome-headless-shell', 'headless_shell'];
const FULL_NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'google-chrome-beta',
  'google-chrome-unstable',
];

const PLAYWRIGHT_SHELL = { folder: 'chromium_headless_shell-', files: SHELL_NAMES };
const PLAYWRIGHT_FULL = {
  folder: 'chromium-',
  files: [
    'chrome',
    'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing',
    'Chromium.app/Contents/MacOS/Chromium',
  ],
};

/** Every browser on this machine that might have WebMCP, best first: headless shells, then full browsers. */
export function browserCandidates(env: NodeJS.ProcessEnv = process.env): string[] {
  const chosen = env[BROWSER_SETTING];
  if (chosen) return [onPath([chosen], env).find(isProgram) ?? chosen];
  const places = [
    ...onPath(SHELL_NAMES, env),
    ...inPlaywrightCache(PLAYWRIGHT_SHELL, env),
    ...onPath(FULL_NAMES, env),
    ...inPlaywrightCache(PLAYWRIGHT_FULL, env),
    ...chromeChannels(env),
    ...edgeChannels(env),
  ];
  // `/bin` is often a link to `/usr/bin`.
  return distinctBy(places.filter(isProgram), (file) => realpathSync(file));
}

export function isShell(file: string): boolean {
  return SHELL_NAMES.includes(path.basename(file, '.exe'));
}

function onPath(names: string[], env: NodeJS.ProcessEnv): string[] {
  const folders = (env['PATH'] ?? '').split(path.delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => program(folder, name)));
}

function inPlaywrightCache(kind: { folder: string; files: string[] }, env: NodeJS.ProcessEnv): string[] {
  const cache = playwrightCache(env);
  const newestFirst = entries(cache)
    .filter((name) => name.startsWith(kind.folder))
    .toSorted((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return newestFirst.flatMap((build) =>
    entries(path.join(cache, build)).flatMap((platform) =>
      kind.files.map((file) => program(path.join(cache, build, platform), file)),
    ),
  );
}

function playwrightCache(env: NodeJS.ProcessEnv): string {
  const chosen = env['PLAYWRIGHT_BROWSERS_PATH'];
  if (chosen && chosen !== '0') return chosen;
  const base =
    process.platform === 'darwin'
      ? path.join(homedir(), 'Library', 'Caches')
      : process.platform === 'win32'
        ? (env['LOCALAPPDATA'] ?? path.join(homedir(), 'AppData', 'Local'))
        : (env['XDG_CACHE_HOME'] ?? path.join(homedir(), '.cache'));
  return path.join(base, 'ms-playwright');
}

function chromeChannels(env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'darwin') {
    return ['', ' Beta', ' Dev', ' Canary'].map(
      (channel) => `/Applications/Google Chrome${channel}.app/Contents/MacOS/Google Chrome${channel}`,
    );
  }
  if (process.platform === 'win32') return onWindows('Google', 'Chrome', 'chrome.exe', env);
  return ['', '-beta', '-unstable', '-canary'].map((channel) => `/opt/google/chrome${channel}/chrome`);
}

function edgeChannels(env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'win32') return onWindows('Microsoft', 'Edge', 'msedge.exe', env);
  if (process.platform === 'darwin')
    return ['/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge'];
  return ['/opt/microsoft/msedge/msedge'];
}

function onWindows(maker: string, browser: string, file: string, env: NodeJS.ProcessEnv): string[] {
  const roots = [env['LOCALAPPDATA'], env['PROGRAMFILES'], env['PROGRAMFILES(X86)']];
  return ['', ' Beta', ' Dev', ' SxS'].flatMap((channel) =>
    roots.flatMap((root) => (root ? [path.join(root, maker, browser + channel, 'Application', file)] : [])),
  );
}

function program(folder: string, name: string): string {
  return path.join(folder, process.platform === 'win32' ? `${name}.exe` : name);
}

function entries(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
