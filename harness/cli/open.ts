import { pathToFileURL } from 'node:url';
import { firstLineOf } from '../base/errors.js';
import { oneLine } from '../base/escape.js';

/** Shows a file in the user's own browser. A machine that has none changes no exit code. */
export async function openFile(file: string): Promise<void> {
  const complain = (error: unknown): void =>
    console.error(oneLine(`${file} could not be opened: ${firstLineOf(error)}`));
  const { default: open } = await import('open');
  await open(pathToFileURL(file).href).then((child) => child.on('error', complain), complain);
}
