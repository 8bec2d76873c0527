import { cpSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { project, stopline } from '../support/cli.js';

/** What 0.1.0 made and offered. Nothing in it is ever made again or edited. */
export const RELEASED = path.join(import.meta.dirname, '0.1.0');

export const readJson = (...file: string[]) =>
  JSON.parse(readFileSync(path.resolve(RELEASED, ...file), 'utf8'));

/** A copy of one of its folders, and the command line in that copy. */
export function copyOf(folder: string) {
  const dir = project();
  cpSync(path.join(RELEASED, folder), dir, { recursive: true });
  const command = (line: string, env = {}) => stopline(line.split(' '), { cwd: dir, env });
  return {
    dir,
    command,
    json: async (line: string, env = {}) => {
      const { code, stdout, stderr } = await command(line, env);
      if (stdout === '') throw new Error(`Exit ${code}, with no JSON:\n${stderr}`);
      return { code, document: JSON.parse(stdout) };
    },
    /** The folder of a release's first run. */
    runIn: (release: string) => `${release}/${readdirSync(path.join(dir, release)).toSorted()[0]}`,
  };
}
