import { pathToFileURL } from 'node:url';
import { headline } from '../base/errors.js';
import { oneLine } from '../base/inert.js';

/** Shows a file in the user's own browser. A machine that has none changes no exit code. */
export async function openFile(file: string): Promise<void> {
  const complain = (error: unknown): void =>
    console.error(oneLine(`${file} could not be opened: ${headline(error)}`));
  const { default: open } = await import('open');
  await open(pathToFileURL(file).href).then((child) => child.on('error', complain), complain);
}
