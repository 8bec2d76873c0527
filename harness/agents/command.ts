import type { StdioOptions } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { codeOf, EnvironmentError } from '../base/errors.js';
import { ProcessTree, type ProcessExit } from '../base/system/process-tree.js';
import { AgentUnavailableError } from './agent.js';

export interface Command {
  line: string;
  cwd: string;
  env: Record<string, string | undefined>;
  /** A folder to run in instead of `cwd`. Files named in `line` are still resolved against `cwd`. */
  workspace?: string;
}

/** Splits on spaces outside quotes, as promptfoo does. There is no shell, so nothing is expanded. */
function splitCommand(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"']|["'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

export function startCommand(
  { line, cwd, env, workspace }: Command,
  more: string[],
  stdio: StdioOptions,
): ProcessTree {
  const isFile = (file: string): boolean => existsSync(file) && statSync(file).isFile();
  const [program = '', ...args] = splitCommand(line).map((word) =>
    workspace !== undefined && isFile(path.resolve(cwd, word)) ? path.resolve(cwd, word) : word,
  );
  try {
    const options = { cwd: workspace ?? cwd, env: { ...process.env, ...env }, stdio };
    return new ProcessTree(program, [...args, ...more], options, ['stderr']);
  } catch (error) {
    // The system refuses arguments that are too long, or that hold a NUL.
    throw new EnvironmentError(
      'agent',
      `The command \`${line}\` could not be given this message: ${codeOf(error)}.`,
      'Shorten the scenario, or use an `acp` or `http` agent.',
    );
  }
}

/** The error for a command that failed to start, which makes the agent unavailable, or that crashed. */
export function failureOf(
  { line, cwd }: Command,
  { error, description: words }: ProcessExit,
  log: string,
): Error {
  if (error === undefined)
    return new Error(`${words}${log === '' ? '' : `: ${log.replace(/\s*\n\s*/g, ' ')}`}`);
  return new AgentUnavailableError(
    'agent',
    `The command \`${line}\` could not start in ${cwd}: ${words}.`,
    'Check that the program is on PATH and executable. The command runs with no shell.',
  );
}
