#!/usr/bin/env node
import { runCommand } from './program.js';

// A reader such as `head` may close the pipe early, which is no fault of the run.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await runCommand(process.argv.slice(2));
