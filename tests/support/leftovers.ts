import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { project } from './cli.js';

function read(file: string) {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** An environment for a command, and ways to find the processes and temporary files that it has left. */
export function watchLeftovers() {
  const [mark, folder] = [randomUUID(), project()];
  // A renderer has neither, so its ancestors are asked.
  const isOurs = (pid = '0') =>
    Number(pid) > 1 &&
    ([mark, folder].some((sign) =>
      (read(`/proc/${pid}/environ`) + read(`/proc/${pid}/cmdline`)).includes(sign),
    ) ||
      isOurs(/^PPid:\s+(\d+)/m.exec(read(`/proc/${pid}/status`))?.[1]));
  const list = () =>
    readdirSync('/proc')
      .filter((pid) => /^\d+$/.test(pid) && isOurs(pid))
      .map((pid) => ({ pid: Number(pid), command: read(`/proc/${pid}/cmdline`).replaceAll('\0', ' ') }));
  return {
    list,
    env: { TMPDIR: folder, STOPLINE_TEST_MARK: mark },
    processes: () => list().map(({ command }) => command.slice(0, 200)),
    files: () => readdirSync(folder),
  };
}
