#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { runCommand } from './program.js';
import { guardStandardOutput } from './standard-output.js';

// By default V8 lets garbage grow to several times what is in use, which for a large result is hundreds of megabytes.
setFlagsFromString('--heap-growing-percent=15');
guardStandardOutput();
process.exitCode = await runCommand(process.argv.slice(2));
