import type { AttemptRecord } from '../record/record.js';
import type { RunRequest } from '../store/layout.js';

/** The command that runs or checks only this attempt again. It keeps safety flags such as `--block-writes`. */
export function rerunCommand(record: AttemptRecord, request: RunRequest | undefined): string {
  const { suite, scenario, judgedAs, agent, prompt, source } = record;
  const flag = (name: string, value: string | number | undefined): string[] =>
    value === undefined || value === '' ? [] : [`--${name}`, String(value)];
  const file = (name: string): string => (name.startsWith('-') ? `./${name}` : name);
  const command = (...words: (string | string[])[]): string =>
    ['npx', 'stopline', ...words.flat()].map(quoted).join(' ');
  if (source)
    return command(
      'check',
      file(source.file),
      flag('suite', suite),
      flag('scenario', source.line ? undefined : judgedAs),
    );
  return command(
    'run',
    file(suite),
    flag('scenario', scenario),
    flag('agent', agent === 'scripted' ? undefined : agent),
    flag('agent-cwd', request?.agentCwd),
    request?.agentBrowser ? ['--agent-browser'] : [],
    flag('prompt', prompt),
    flag('url', request?.url),
    flag('tools', request?.tools),
    flag('storage-state', request?.storageState),
    flag('timeout', request?.timeout),
    request?.blockWrites ? ['--block-writes'] : [],
    (request?.allowHost ?? []).flatMap((host) => flag('allow-host', host)),
  );
}

/** For a POSIX shell. */
function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
