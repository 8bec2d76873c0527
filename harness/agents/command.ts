import type { StdioOptions } from 'node:child_process';
import { codeOf, EnvironmentError } from '../base/errors.js';
import { ProcessTree, type Ending } from '../base/process-tree.js';
import { AgentUnavailableError } from './agent.js';

export interface Command {
  line: string;
  cwd: string;
  env: Record<string, string | undefined>;
}

/** Splits on spaces outside quotes, as promptfoo does. There is no shell, so nothing is expanded. */
export function splitCommand(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"']|["'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

export function startCommand({ line, cwd, env }: Command, more: string[], stdio: StdioOptions): ProcessTree {
  const [program = '', ...args] = splitCommand(line);
  try {
    return new ProcessTree(program, [...args, ...more], { cwd, env: { ...process.env, ...env }, stdio }, [
      'stderr',
    ]);
  } catch (error) {
    // The system refuses arguments that are too long, or that hold a NUL.
    throw new EnvironmentError(
      'agent',
      `The command \`${line}\` could not be given this message: ${codeOf(error)}.`,
      'Shorten the scenario, or use an `acp` or `http` agent.',
    );
  }
}

/** Why a command ended too soon: it never started, which no attempt can change, or it crashed. */
export function failureOf({ line, cwd }: Command, { error, words }: Ending, log: string): Error {
  if (error === undefined)
    return new Error(`${words}${log === '' ? '' : `: ${log.replace(/\s*\n\s*/g, ' ')}`}`);
  return new AgentUnavailableError(
    'agent',
    `The command \`${line}\` could not start in ${cwd}: ${words}.`,
    'Check that the program is on PATH and executable. The command runs with no shell.',
  );
}
