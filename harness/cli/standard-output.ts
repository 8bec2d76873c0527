import { fstatSync, writeFileSync } from 'node:fs';
import { codeOf, firstLineOf } from '../base/errors.js';
import { EXIT } from './exit.js';

/** Makes output that was lost end the command with a plain error and exit 3. The run itself goes on, and is stored. */
export function guardStandardOutput(): void {
  const { stdout, stderr } = process;
  let failure: unknown;
  // To a file, Node.js writes once and does not look at how much was written.
  if (fstatSync(stdout.fd).isFile())
    stdout._write = (chunk: Buffer, _encoding, done) => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        failure ??= error;
      }
      done();
    };
  // A reader such as `head` may close the pipe early, which is no fault.
  stdout.on('error', (error: unknown) => (failure ??= codeOf(error) === 'EPIPE' ? undefined : error));
  stderr.on('error', () => {});
  process.on('exit', () => {
    if (failure === undefined) return;
    console.error(`The output could not be written whole: ${firstLineOf(failure)}`);
    process.exitCode = EXIT.environment;
  });
}
